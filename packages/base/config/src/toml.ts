import { errorMessage, isRecord, tryOr, UserError } from "@codex/protocol";
import parseString from "@iarna/toml/parse-string.js";
import type { KeyPath, Table } from "./tables.ts";

/** Reads TOML 1.0. Throws a `UserError` that names the file, the line and the key on it. */
export function parseToml(source: string, file: string): Table {
  // The parser refuses a comment that ends in CRLF.
  const text = source.replaceAll("\r\n", "\n");
  try {
    return parseString(text);
  } catch (error) {
    const reason = errorMessage(error).replace(/ at row \d+[^]*/, "");
    throw syntaxError(text, file, syntaxErrorLine(text, error), reason);
  }
}

export function syntaxError(text: string, file: string, line: number, reason: string): UserError {
  // The value stays out of the message: it may be a secret.
  const key = /^\s*([\w."-]+)\s*=/.exec(text.split("\n")[line - 1] ?? "")?.[1];
  return new UserError(`${file}, line ${line}: this is not valid TOML${key ? ` at ${key}` : ""}. ${reason}.`);
}

export function quoteToml(text: string): string {
  return JSON.stringify(text).replaceAll("\u007f", String.raw`\u007f`);
}

function syntaxErrorLine(text: string, error: unknown): number {
  const position = isRecord(error) && typeof error.pos === "number" ? error.pos : text.length;
  // The parser has taken one more character, and at the end of a line it already counts the next one.
  const before = Array.from(text).slice(0, Math.max(0, position - 1));
  return before.join("").trimEnd().split("\n").length;
}

/** The parts of a dotted key. Quotes keep a part with dots whole, as in `projects."/a.b".trust_level`. */
export function parseKey(key: string): KeyPath {
  const part = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'|[^."']+`;
  const parts = key.trim().match(new RegExp(part, "g")) ?? [];
  if (parts.length === 0 || parts.join(".") !== key.trim()) {
    throw new UserError(
      `"${key}" is not a config key. Write one such as model or sandbox_workspace_write.network_access.`,
    );
  }
  return parts.map((text) => (/^["']/.test(text) ? String(parseValue(text)) : text.trim()));
}

/** A value from the command line: TOML if it parses as that, or else a bare string. */
export function parseValue(text: string): unknown {
  const table = tryOr(() => parseString(`value = ${text}`), null);
  return table && Object.keys(table).length === 1 ? table.value : text.trim();
}
