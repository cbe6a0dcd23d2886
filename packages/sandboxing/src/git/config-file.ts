// Reads and writes Git's config format. Starting Git for this would slow down every command.
import { closeSync, constants, ftruncateSync, openSync, rmSync, writeFileSync } from "node:fs";
import { readConfigText } from "./locate.ts";

export interface Setting {
  /** In lower case. */
  section: string;
  subsection: string | null;
  /** In lower case. */
  name: string;
  /** Null for a name that stands alone, which means true. */
  value: string | null;
}

const BLANK = /(?:[ \t\r\n]+|[#;][^\n]*)*/y;
const HEADER = /\[([A-Za-z0-9.-]+)(?:[ \t]+"((?:[^"\\\n]|\\[^\n])*)")?\]/y;
const NAME = /([A-Za-z][A-Za-z0-9-]*)[ \t]*(=|\n|$)/y;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", b: "\b", '"': '"', "\\": "\\", "\n": "" };

/** Null for text that Git would refuse. */
export function parseGitConfig(source: string): Setting[] | null {
  const text = source.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const settings: Setting[] = [];
  let place: Pick<Setting, "section" | "subsection"> = { section: "", subsection: null };
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };
  for (take(BLANK); at < text.length; take(BLANK)) {
    const header = take(HEADER);
    if (header) {
      place = placeOf(header[1] ?? "", header[2]);
      continue;
    }
    const [, name, sign] = take(NAME) ?? [];
    const read = sign === "=" ? readValue(text, at) : { value: null, end: at };
    if (!name || !read) return null;
    settings.push({ ...place, name: name.toLowerCase(), value: read.value });
    at = read.end;
  }
  return settings;
}

/** `[a.b]` is an older way to write `[a "b"]`. */
function placeOf(dotted: string, quoted: string | undefined): Pick<Setting, "section" | "subsection"> {
  const [section = "", ...parts] = dotted.toLowerCase().split(".");
  if (quoted !== undefined) parts.push(quoted.replaceAll(/\\(.)/gs, "$1"));
  return { section, subsection: parts.length > 0 ? parts.join(".") : null };
}

function readValue(text: string, start: number): { value: string; end: number } | null {
  let [value, spaces, isQuoted] = ["", "", false];
  let at = start;
  for (; at < text.length && text[at] !== "\n"; at++) {
    const character = text[at] ?? "";
    if (!isQuoted && "#;".includes(character)) break;
    if (!isQuoted && " \t\r".includes(character)) {
      if (value) spaces += character;
      continue;
    }
    const meant = character === "\\" ? ESCAPES[text[++at] ?? "\n"] : character.replace('"', "");
    if (meant === undefined) return null;
    if (character === '"') isQuoted = !isQuoted;
    value += spaces + meant;
    spaces = "";
  }
  return isQuoted ? null : { value, end: at };
}

export function formatGitConfig(settings: Setting[]): string {
  const quoted = (text: string): string =>
    `"${text.replaceAll(/["\\]/g, String.raw`\$&`).replaceAll("\n", String.raw`\n`)}"`;
  const lines = settings.map(({ section, subsection, name, value }) => {
    const header = subsection === null ? `[${section}]` : `[${section} ${quoted(subsection)}]`;
    return `${header}\n\t${name}${value === null ? "" : ` = ${quoted(value)}`}\n`;
  });
  return lines.join("");
}

/** As `git config` names it, with `*` for any subsection. */
export function keyPattern({ section, subsection, name }: Setting): string {
  return subsection === null ? `${section}.${name}` : `${section}.*.${name}`;
}

/** The same for two settings of which the later overrides the earlier. */
export function keyOf({ section, subsection, name }: Setting): string {
  return JSON.stringify([section, subsection, name]);
}

/** Takes a key as `git config` does. */
export function settingOf(key: string, value: string): Setting {
  const [section = "", ...parts] = key.split(".");
  const name = (parts.pop() ?? "").toLowerCase();
  return { section, subsection: parts.length > 0 ? parts.join(".") : null, name, value };
}

/** Takes Git's own lock. It writes in place, since a new file would have no read-only mount on it. */
export function editUnderLock(config: string, edit: (text: string) => string): void {
  writeFileSync(`${config}.lock`, "", { flag: "wx" });
  try {
    const text = readConfigText(config) ?? "";
    const edited = edit(text);
    // A file that is not UTF-8 would not be written back as it was.
    if (edited === text || text.includes("\uFFFD")) return;
    const file = openSync(config, constants.O_WRONLY);
    try {
      writeFileSync(file, edited);
      ftruncateSync(file, Buffer.byteLength(edited));
    } finally {
      closeSync(file);
    }
  } finally {
    rmSync(`${config}.lock`, { force: true });
  }
}
