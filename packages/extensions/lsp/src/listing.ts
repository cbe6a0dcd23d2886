import { relative } from "node:path";
import { isWithin, realPath } from "@codex/host";
import type { Position } from "vscode-languageserver-protocol";
import { ERROR } from "./diagnostics.ts";
import type { Diagnostic } from "./replies.ts";
import { columnOf, linesOf, readText } from "./text.ts";

const SEVERITIES = ["error", "warning", "note", "hint"];
const MAX_QUOTE_LENGTH = 160;
const MAX_MESSAGE_LENGTH = 600;

/** At most `limit` rows, and a count of the rest. Only those are rendered. */
export function rows<T>(items: T[], limit: number, render: (item: T) => string): string {
  const rest = items.length > limit ? [`[${items.length - limit} more]`] : [];
  return [...items.slice(0, limit).map(render), ...rest].join("\n");
}

/** Writes places as `path:line:column`, and reads each file once to do so. */
export class LocationFormatter {
  readonly #root: string;
  readonly #lines = new Map<string, string[]>();

  constructor(cwd: string) {
    this.#root = realPath(cwd);
  }

  lines(path: string): string[] {
    const text = this.#lines.has(path) ? null : readText(path);
    if (text !== null) this.#lines.set(path, linesOf(text));
    return this.#lines.get(path) ?? [];
  }

  name(path: string, position?: Position): string {
    const shown = isWithin(this.#root, path) ? relative(this.#root, path) : path;
    return position ? `${shown}:${position.line + 1}:${columnOf(this.lines(path), position)}` : shown;
  }

  quote(path: string, position?: Position): string {
    const line = position && this.lines(path)[position.line];
    const excerpt = Array.from(line?.trim().slice(0, 2 * MAX_QUOTE_LENGTH) ?? "").slice(0, MAX_QUOTE_LENGTH);
    return `${this.name(path, position)} ${excerpt.join("")}`.trimEnd();
  }

  diagnostic(path: string, { range, severity, message }: Diagnostic): string {
    const text = message.replaceAll(/\s+/g, " ").slice(0, MAX_MESSAGE_LENGTH);
    return `${this.name(path, range.start)} ${SEVERITIES[(severity ?? ERROR) - 1] ?? "note"}: ${text}`;
  }
}
