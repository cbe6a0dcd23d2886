import { basename, dirname, join, relative } from "node:path";
import { isWithin, quoteCommand, realPath } from "@codex/host";
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { wholeLength, withoutPartialStart } from "../output-buffer.ts";
import { type CallContext, type Tool, ToolError } from "../tool.ts";
import { isVisible, resolveToolPath, statOrRefuse, statRegularFile } from "./access.ts";
import { MAX_READ_BYTES, readAction } from "./read-action.ts";
import { runRipgrep } from "./run-ripgrep.ts";

const DEFAULT_LIMIT = 100;
const MAX_ERROR_LENGTH = 2000;
/** Of a longer line, this many bytes are shown, from a little before its first match. */
const EXCERPT_BYTES = { all: 400, before: 150 };
const RIPGREP_ERROR = 2;
/** Each line comes as PATH, NUL, number, `:COLUMN:` for a match or `-` for context, and text. A path can hold line breaks. */
const FORMAT = [
  "--null",
  "--with-filename",
  "--line-number",
  "--no-heading",
  "--no-context-separator",
  "--column",
  "--sort=path",
  "--crlf",
  "--no-messages",
];
/** A notice about a binary file has no NUL, so it ends up before the next path. Only a path starts with `./`. */
const NOTICES = /^.*\n(?=\.\/)/s;

const GrepInput = lazy(() =>
  z.strictObject({
    pattern: z.string().describe("A regular expression; (?i) ignores case."),
    path: z.string().optional(),
    glob: z.string().optional().describe("Such as *.ts."),
    context: z.int().min(0).optional().describe("Lines around each match."),
    limit: z.int().min(1).optional().describe("Most matches. Default 100."),
  }),
);
type GrepInput = Infer<typeof GrepInput>;

export const grepFilesTool: Tool<GrepInput> = {
  name: "grep_files",
  description: "Search the text of files that are not ignored.",
  input: GrepInput,
  readOnly: true,
  prepare(input, context) {
    const path = resolveToolPath(context.cwd, input.path ?? "");
    const command = quoteCommand(["grep_files", input.pattern, ...(input.path ? [input.path] : [])]);
    const shownAs = { type: "search", command, query: input.pattern, path: input.path ?? null } as const;
    return readAction(context, path, shownAs, () => search(input, path, context));
  },
};

async function search(input: GrepInput, path: string, call: CallContext): Promise<string> {
  const isFolder = statOrRefuse(path).isDirectory();
  if (!isFolder) statRegularFile(path);
  const [cwd, target] = isFolder ? [path, "."] : [dirname(path), `./${basename(path)}`];
  const options = [...FORMAT, `--regexp=${input.pattern}`, `--context=${input.context ?? 0}`];
  if (input.glob) options.push(...globOptions(input.glob));

  const results = new Results(input.limit ?? DEFAULT_LIMIT, cwd, call);
  let errors = "";
  const exitCode = await runRipgrep(options, { cwd, target, signal: call.signal }, (text, stream) => {
    if (stream === "stdout") return results.add(text);
    errors = (errors + text).slice(0, MAX_ERROR_LENGTH);
    return true;
  });
  if (results.lines.length > 0) {
    const note = exitCode === null ? ["[There are more matches. Narrow the search, or raise limit.]"] : [];
    return [...results.lines, ...note].join("\n");
  }
  if (exitCode === RIPGREP_ERROR && errors !== "") throw new ToolError(`The search failed. ${errors.trim()}`);
  return results.unparsed.includes("binary file matches") && !isFolder
    ? "The file is binary, and matches."
    : "No matches.";
}

/** To ripgrep a glob overrides ignore files, so `*` would search `node_modules`. A file type does not, but sees only names. */
function globOptions(glob: string): string[] {
  const name = glob.replace(/^(\*\*\/)+/, "");
  return /^!|[/:]/.test(name) ? [`--glob=${glob}`] : [`--type-add=wanted:${name}`, "--type=wanted"];
}

/** `column` counts bytes, from 1. */
function excerpt(line: string, column: number): string {
  if (Buffer.byteLength(line) <= EXCERPT_BYTES.all) return line;
  const bytes = Buffer.from(line);
  const start = Math.max(Math.min(column - 1 - EXCERPT_BYTES.before, bytes.length - EXCERPT_BYTES.all), 0);
  const end = start + EXCERPT_BYTES.all;
  const part = withoutPartialStart(bytes.subarray(start, end));
  const [before, after] = [start, bytes.length - end].map((count) => (count > 0 ? `[… ${count} bytes]` : ""));
  return `${before}${part.toString("utf8", 0, wholeLength(part))}${after}`;
}

/** Turns ripgrep's output into lines for the model, leaving out hidden files. */
class Results {
  readonly lines: string[] = [];
  unparsed = "";
  readonly #searched: string;
  readonly #shownFrom: string;
  readonly #call: CallContext;
  #matchesLeft: number;
  #bytesLeft = MAX_READ_BYTES - 200;

  constructor(limit: number, searched: string, call: CallContext) {
    this.#matchesLeft = limit;
    this.#searched = searched;
    this.#shownFrom = realPath(call.cwd);
    this.#call = call;
  }

  /** False once there is more than can be shown. */
  add(text: string): boolean {
    const output = this.unparsed + text;
    // A long line comes in many pieces, and is parsed once.
    if (!text.includes("\n")) {
      this.unparsed = output;
      return true;
    }
    let consumed = 0;
    for (const [record, name = "", number, column, line = ""] of output.matchAll(
      /([^\0]*)\0(\d+)(?::(\d+):|-)([^\n]*)\n/gy,
    )) {
      const mark = column ? ":" : "-";
      consumed += record.length;
      const path = join(this.#searched, name.replace(NOTICES, ""));
      if (!isVisible(this.#call, path)) continue;
      const shownPath = isWithin(this.#shownFrom, path) ? relative(this.#shownFrom, path) : path;
      const shown = `${shownPath}${mark}${number}${mark}${excerpt(line.replace(/\r$/, ""), Number(column ?? 1))}`;
      this.#bytesLeft -= Buffer.byteLength(shown) + 1;
      if (this.#bytesLeft < 0 || (mark === ":" && this.#matchesLeft-- === 0)) return false;
      this.lines.push(shown);
    }
    this.unparsed = output.slice(consumed);
    return true;
  }
}
