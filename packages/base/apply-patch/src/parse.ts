import { PatchError } from "./patch-error.ts";

export interface HunkLine {
  kind: "context" | "remove" | "add";
  text: string;
}

export interface Hunk {
  /** The texts of the hunk's `@@` lines, outermost first. */
  anchors: string[];
  lines: HunkLine[];
  atEndOfFile: boolean;
}

export type Section =
  | { type: "add"; path: string; lines: string[] }
  | { type: "delete"; path: string }
  | { type: "update"; path: string; moveTo: string | null; hunks: Hunk[] };

interface Line {
  number: number;
  text: string;
}

const BEGIN = "*** Begin Patch";
const END = "*** End Patch";
const END_OF_FILE = "*** End of File";
const FILE_HEADER = /^\*\*\* (Add|Delete|Update) File:(.*)$/s;
const MOVE_HEADER = "*** Move to:";
const HEREDOC_OPENING = /^(?:apply_?patch\s*)?<<-?\s*(['"]?)(\w+)\1$/;
/** The ranges of a unified diff's header, which models add from habit. They are too often wrong to be of use. */
const LINE_RANGES = /^ *-\d+(,\d+)? \+\d+(,\d+)? @@.*/s;
const CODE_FENCE = /^`{3,}/;
const LINE_KINDS: Record<string, HunkLine["kind"]> = { " ": "context", "-": "remove", "+": "add" };

/** Splits a patch into one section for each file header. Throws `PatchError` with the number of the line at fault. */
export function parsePatch(patch: string): Section[] {
  const groups: { header: Line; body: Line[] }[] = [];
  for (const line of linesInEnvelope(patch)) {
    const group = groups.at(-1);
    // Inside a section, a header after a space is a context line.
    if (FILE_HEADER.test(group ? line.text : line.text.trim())) groups.push({ header: line, body: [] });
    else if (group) group.body.push(line);
    else if (!isBlank(line)) throw fault(line, "expected '*** Add File:', '*** Update File:' or '*** Delete File:'");
  }
  if (groups.length === 0)
    throw new PatchError("The patch names no file. Add a section such as '*** Update File: PATH'.");
  return groups.map(({ header, body }) => parseSection(header, body));
}

function linesInEnvelope(patch: string): Line[] {
  let lines = trimBlank(patch.split(/\r?\n/).map((text, index) => ({ number: index + 1, text })));
  const opening = lines[0]?.text.trim() ?? "";
  const delimiter = HEREDOC_OPENING.exec(opening)?.[2] ?? CODE_FENCE.exec(opening)?.[0];
  if (delimiter && lines.at(-1)?.text.trim() === delimiter) lines = trimBlank(lines.slice(1, -1));
  if (lines[0]?.text.trim() !== BEGIN) throw new PatchError(`A patch must start with the line '${BEGIN}'.`);
  if (lines.at(-1)?.text.trim() !== END) throw new PatchError(`A patch must end with the line '${END}'.`);
  return lines.slice(1, -1);
}

function parseSection(header: Line, body: Line[]): Section {
  const [, verb, name = ""] = FILE_HEADER.exec(header.text.trim()) ?? [];
  const path = parsePath(header, name);
  if (verb === "Add") {
    const lines = trimBlank(body.filter(({ text }) => text.trimEnd() !== END_OF_FILE));
    return { type: "add", path, lines: lines.map(parseAddedLine) };
  }
  if (verb === "Delete") {
    const stray = body.find((line) => !isBlank(line));
    if (stray) throw fault(stray, "nothing may follow '*** Delete File:' but the next file's header");
    return { type: "delete", path };
  }
  const first = body.find((line) => !isBlank(line));
  const moveTo = first?.text.startsWith(MOVE_HEADER) ? parsePath(first, first.text.slice(MOVE_HEADER.length)) : null;
  const hunks = parseHunks(moveTo === null ? body : body.filter((line) => line !== first));
  if (hunks.length === 0 && moveTo === null) throw fault(header, "an update needs a hunk or a '*** Move to:' line");
  return { type: "update", path, moveTo, hunks };
}

export function isFilePath(path: string): boolean {
  return path !== "" && !path.includes("\0") && !path.endsWith("/");
}

function parsePath(line: Line, name: string): string {
  const path = name.trim();
  if (!isFilePath(path)) throw fault(line, "expected the path of a file");
  return path;
}

function parseAddedLine(line: Line): string {
  if (line.text !== "" && !line.text.startsWith("+")) throw fault(line, "each line of a new file must start with '+'");
  return line.text.slice(1);
}

function parseHunks(body: Line[]): Hunk[] {
  const hunks: Hunk[] = [];
  let anchors: string[] = [];
  let pending: Line[] = [];
  const finishHunk = (atEndOfFile: boolean): void => {
    const lines = parseHunkLines(pending);
    pending = [];
    if (lines.length === 0) return;
    hunks.push({ anchors, lines, atEndOfFile });
    anchors = [];
  };
  for (const line of body) {
    if (line.text.startsWith("@@")) {
      finishHunk(false);
      const anchor = line.text
        .slice(2)
        .replace(LINE_RANGES, "")
        .replace(/^ | @@$/g, "");
      if (anchor.trim() !== "") anchors.push(anchor);
    } else if (line.text.trimEnd() === END_OF_FILE) {
      finishHunk(true);
    } else if (!line.text.startsWith("\\ No newline")) {
      pending.push(line);
    }
  }
  finishHunk(false);
  return hunks;
}

function parseHunkLines(lines: Line[]): HunkLine[] {
  // Around lines that only add, an empty line is spacing. As context it would pin them to the file's first empty line.
  const onlyAdds = lines.every(({ text }) => text === "" || text.startsWith("+"));
  return (onlyAdds ? trimBlank(lines) : lines).map((line) => {
    const kind = LINE_KINDS[line.text[0] ?? " "];
    if (!kind) throw fault(line, "each line of a hunk must start with a space, '-' or '+'");
    return { kind, text: line.text.slice(1) };
  });
}

function isBlank(line: Line): boolean {
  return line.text.trim() === "";
}

function trimBlank(lines: Line[]): Line[] {
  const hasText = (line: Line): boolean => !isBlank(line);
  return lines.slice(Math.max(lines.findIndex(hasText), 0), lines.findLastIndex(hasText) + 1);
}

function fault(line: Line, expectation: string): PatchError {
  return new PatchError(
    `Line ${line.number} of the patch, ${JSON.stringify(line.text.slice(0, 120))}: ${expectation}.`,
  );
}
