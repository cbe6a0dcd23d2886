// Claude Code's `settings.json` files. Nothing here throws: a file that is broken is named in its `fault`.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { errorMessage, isRecord, parseJson, tryOr } from "@codex/protocol";
import type { SettingsFile } from "../agreements.ts";
import { readOptionalText } from "../files.ts";
import type { Table } from "../tables.ts";
import { claudeSettingsIn, type OtherAgents, projectFolders } from "./places.ts";

const MANAGED =
  process.platform === "darwin"
    ? "/Library/Application Support/ClaudeCode/managed-settings.json"
    : "/etc/claude-code/managed-settings.json";
const STRING = String.raw`"(?:\\.|[^"\\\n])*"?`;

export interface JsonFile {
  table: Table;
  fault: string | null;
}

export interface ClaudeSettings extends JsonFile {
  path: string;
  /** The folder of the project that the file is for. Null for the user's and the administrator's. */
  folder: string | null;
  /** False where the file may only restrict. */
  isTrusted: boolean;
}

function withoutComments(text: string): string {
  const keepStrings = (match: string): string => (match.startsWith('"') ? match : "");
  return text
    .replaceAll(new RegExp(String.raw`${STRING}|//.*|/\*[^]*?(?:\*/|$)`, "g"), keepStrings)
    .replaceAll(new RegExp(String.raw`${STRING}|,(?=\s*[\]}])`, "g"), keepStrings);
}

/** A slip elsewhere in the file must not drop what it forbids. */
function restrictionsIn(text: string): Table {
  const listed = (key: string): unknown[] => {
    const list = new RegExp(String.raw`"${key}"\s*:\s*\[((?:${STRING}|[^\]"])*)`).exec(text)?.[1] ?? "";
    return (list.match(new RegExp(STRING, "g")) ?? []).map((each) => parseJson(each));
  };
  return { permissions: { deny: listed("deny"), ask: listed("ask") } };
}

/** Takes comments and trailing commas. A file that is missing or blank is an empty table. */
export function readLenientJson(path: string, shownAs = path): JsonFile {
  try {
    const text = readOptionalText(path)?.trim() || "{}";
    const table = parseJson(text) ?? parseJson(withoutComments(text));
    if (isRecord(table)) return { table, fault: null };
    return {
      table: restrictionsIn(withoutComments(text)),
      fault: `${shownAs} is not a valid JSON object. Correct it.`,
    };
  } catch (error) {
    return { table: {}, fault: errorMessage(error) };
  }
}

let lastState: { stamp: string; file: JsonFile } | undefined;

/** `~/.claude.json` may hold megabytes, and several parts ask for it as a thread opens. */
export function claudeState({ claudeState: path, ignoresUser }: OtherAgents): JsonFile {
  const stats = ignoresUser ? undefined : tryOr(() => statSync(path, { throwIfNoEntry: false }), undefined);
  if (!stats) return { table: {}, fault: null };
  const stamp = `${path} ${stats.ino} ${stats.size} ${stats.ctimeMs}`;
  if (lastState?.stamp !== stamp) lastState = { stamp, file: readLenientJson(path) };
  return lastState.file;
}

/** While a change waits for agreement, both versions restrict, and only the agreed one does more. */
function versions({ path, source, isHeld }: SettingsFile, folder: string, isTrusted: boolean): ClaudeSettings[] {
  const agreed = source === null ? [] : [{ ...readLenientJson(source, path), path, folder, isTrusted }];
  const isPending = (isHeld || source === null) && existsSync(path);
  return isPending ? [...agreed, { ...readLenientJson(path), path, folder, isTrusted: false }] : agreed;
}

/** From the weakest to the strongest. */
export function claudeSettings(others: OtherAgents | null): ClaudeSettings[] {
  if (!others) return [];
  const { codexHome, claudeHome, folders, trustedFolders, project, ignoresUser } = others;
  const outside = (path: string, isTrusted: boolean): ClaudeSettings[] =>
    existsSync(path) ? [{ ...readLenientJson(path), path, folder: null, isTrusted }] : [];
  const own = projectFolders(others, folders).flatMap((folder) =>
    claudeSettingsIn(codexHome, folder).flatMap((file) => versions(file, folder, trustedFolders.includes(folder))),
  );
  // Git brings only what is committed into a worktree.
  const ofMainCheckout = projectFolders(others, project.trustRoot === project.root ? [] : [project.trustRoot])
    .flatMap((main) => claudeSettingsIn(codexHome, main))
    .flatMap((file) => versions(file, project.root, false))
    .filter(({ table }) => !own.some((each) => each.folder === project.root && isDeepStrictEqual(each.table, table)));
  return [
    ...outside(join(claudeHome, "settings.json"), !ignoresUser),
    ...ofMainCheckout,
    ...own,
    ...outside(MANAGED, false),
  ];
}

export function textsIn(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

/** The tables of events of the files that may start programs. Each hook still needs the user's trust. */
export function otherHooks(others: OtherAgents | null): { path: string; isProject: boolean; events: unknown }[] {
  const trusted = claudeSettings(others).filter(({ isTrusted }) => isTrusted);
  if (trusted.findLast(({ table }) => "disableAllHooks" in table)?.table.disableAllHooks === true) return [];
  return trusted.flatMap(({ path, folder, table }) =>
    table.hooks == null ? [] : [{ path, isProject: folder !== null, events: table.hooks }],
  );
}
