// Commands cannot open a hidden file, but Git can print what was committed of it. That is masked on its way to a model.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ancestors, isWithin, realPath } from "@codex/host";
import { OneAtATime } from "@codex/protocol";
import type { Guard } from "../policy/guard.ts";
import { CommittedLines, END_LENGTH } from "./committed-lines.ts";
import { MIN_LENGTH } from "./recognize.ts";

export const HIDDEN_NAME = "hidden-file";
const HIDDEN_MASK = `[masked:${HIDDEN_NAME}]`;

/** One file's part of a diff: the header, the two names in it, and the hunks. */
const FILE_DIFF =
  /^(diff --(?:git|cc|combined) .*\n(?:[a-z].*\n){0,9}?--- (.+)\n\+\+\+ (.+)\n)(?:[-+ @\\].*(?:\n|$))+/gm;
/** What tools put before a line ends in one of these, as in a diff, a search, a blame or a numbered listing. */
const LEAD_END = /[-+:|)\t→\]…]|@@/g;
const MAX_LEAD_LENGTH = 400;

type Hiding = Pick<Guard, "isHidden" | "hiddenPaths" | "hasDenials">;

/** The working trees that have the working folder or a hidden path. Empty if they hide nothing. */
function workTreesOf({ hiddenPaths, hasDenials }: Hiding, cwd: string): string[] {
  const topOf = (folder: string): string | undefined =>
    [folder, ...ancestors(folder)].find((each) => existsSync(join(each, ".git")));
  const folder = realPath(cwd);
  const top = topOf(folder);
  const inside = hiddenPaths.filter((path) => isWithin(top ?? folder, path));
  if (!hasDenials && inside.length === 0) return [];
  return [...new Set([top, ...inside.map((path) => topOf(join(path, "..")))])].filter((each) => each !== undefined);
}

function withoutHiddenDiffs(text: string, isHidden: (name: string) => boolean): string {
  return text.replaceAll(FILE_DIFF, (whole, header: string, before: string, after: string) => {
    const names = [before, after].map((name) => name.trim().replace(/^"(.*)"$/, "$1"));
    const hides = names.some((name) => name !== "/dev/null" && isHidden(name.replace(/^[abciow]\//, "")));
    return hides ? `${header}${HIDDEN_MASK}\n` : whole;
  });
}

/** Masks the line from where a hidden one begins. A short one counts only in Git's own output. */
function maskLine(line: string, sources: CommittedLines[], isFromGit: boolean): string {
  const isKnown = (text: string): boolean =>
    (isFromGit || text.length >= MIN_LENGTH) && sources.some((lines) => lines.has(text));
  const leads = Array.from(
    line.slice(0, MAX_LEAD_LENGTH).matchAll(LEAD_END),
    ({ 0: end, index }) => index + end.length,
  );
  for (const start of [0, ...leads]) {
    const rest = line.slice(start).trim();
    const ends = rest.length > END_LENGTH ? [rest.slice(0, END_LENGTH), rest.slice(-END_LENGTH)] : [];
    if ([rest, ...ends].some(isKnown)) return line.slice(0, start) + HIDDEN_MASK;
  }
  return line;
}

/** One for each thread. It reads nothing until a call has used Git. */
export class HiddenHistory {
  readonly #queue = new OneAtATime();
  #lines = new Map<string, CommittedLines>();
  /** What the lines were read for. */
  #hiddenPaths = "";
  #updatedFor: Hiding | undefined;
  #hasUsedGit = false;

  /** For the result of a call with this `input`. */
  mask(text: string, input: string, guard: Hiding, cwd: string): Promise<string> {
    const isFromGit = /(\b|\\n)git\b/.test(input);
    this.#hasUsedGit ||= isFromGit;
    const tops = this.#hasUsedGit || text.includes("diff --") ? workTreesOf(guard, cwd) : [];
    if (tops.length === 0) return Promise.resolve(text);
    const lines = withoutHiddenDiffs(text, (name) => tops.some((top) => guard.isHidden(join(top, name)))).split("\n");
    return this.#queue.run(async () => {
      const sources = await this.#update(tops, guard);
      const maskAll = (): string[] => lines.map((line) => maskLine(line, sources, isFromGit));
      if (sources.length === 0 || maskAll().every((line, index) => line === lines[index])) return lines.join("\n");
      for (const each of sources) await each.dropVisible(guard.isHidden);
      return maskAll().join("\n");
    });
  }

  /** Each turn has a new guard. */
  async #update(tops: string[], guard: Hiding): Promise<CommittedLines[]> {
    if (guard !== this.#updatedFor) {
      const hiddenPaths = guard.hiddenPaths.join("\0");
      const known = hiddenPaths === this.#hiddenPaths ? this.#lines : undefined;
      this.#lines = new Map(tops.map((top) => [top, known?.get(top) ?? new CommittedLines(top)]));
      for (const lines of this.#lines.values()) await lines.update(guard.isHidden);
      [this.#hiddenPaths, this.#updatedFor] = [hiddenPaths, guard];
    }
    return [...this.#lines.values()].filter(({ isEmpty }) => !isEmpty);
  }
}
