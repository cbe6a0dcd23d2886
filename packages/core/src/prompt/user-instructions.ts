import { closeSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Config, findProject, type LoadedConfig, otherInstructions } from "@codex/config";
import { isWithin, openRegularFile, realPath, statsOf } from "@codex/host";
import { decodeText, fileErrorReason } from "@codex/protocol";
import { type IncludeRules, withIncludes } from "./includes.ts";

const FILE_NAMES = ["AGENTS.override.md", "AGENTS.md"];
export const DEFAULT_PROJECT_BYTES = 32 * 1024;
const MAX_TOTAL_BYTES = 512 * 1024;

type Sources = Pick<LoadedConfig, "config" | "otherAgents">;

export interface UserInstructions {
  files: { path: string; text: string }[];
  warnings: string[];
}

/** Null if there is no such file. */
function readStart(path: string, maxBytes: number): { text: string; bytes: number; cut: boolean } | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) return null;
  const buffer = Buffer.alloc(Math.min(stats.size, maxBytes));
  const file = openRegularFile(path);
  try {
    const bytes = readSync(file, buffer);
    const text = decodeText(buffer.subarray(0, bytes)).replace(/\ufffd$/, "");
    return { text: text.trim(), bytes, cut: stats.size > maxBytes };
  } finally {
    closeSync(file);
  }
}

/** The `paths` in the front matter of a file in `.claude/rules`. Null if it has none. */
function pathsOfRule(text: string): string | null {
  const head = /^---\s*\n([^]*?)\n---/.exec(text)?.[1] ?? "";
  const paths = /^paths:(.*(?:\r?\n[ \t-].*)*)/m.exec(head)?.[1] ?? "";
  return paths.replaceAll(/\s*\n\s*-?\s*/g, " ").trim() || null;
}

/** Reads files until its bytes are spent. */
class Collector implements UserInstructions {
  readonly files: UserInstructions["files"] = [];
  readonly warnings: string[] = [];
  isCut = false;
  readonly #isSecret: (path: string) => boolean;
  #bytesLeft: number;
  #advice = "The model's window has no room for more.";

  constructor(codexHome: string, maxBytes: number, isHidden?: (path: string) => boolean) {
    const credentials = ["auth.json", ".env", "credentials"].map((name) => realPath(join(codexHome, name)));
    this.#isSecret = (path) => credentials.some((secret) => isWithin(secret, path)) || (isHidden?.(path) ?? false);
    this.#bytesLeft = maxBytes;
  }

  limitTo(maxBytes: number, advice: string): void {
    if (maxBytes >= this.#bytesLeft) return;
    this.#bytesLeft = maxBytes;
    this.#advice = advice;
  }

  /**
   * Takes the first of `names` that has text. Its includes have to lie within `root`. With `stopsAtBlank`, a blank file
   * switches off those after it.
   */
  takeFirst(folder: string, names: string[], { root, stopsAtBlank }: { root: string; stopsAtBlank: boolean }): void {
    const rules = this.#includeRules(root);
    for (const path of names.map((name) => join(folder, basename(name)))) {
      const text = this.#read(path);
      if (text) return void this.files.push({ path, text: withIncludes(text, [path], rules) });
      if (text === "" && stopsAtBlank) return;
    }
  }

  /** Takes all of other agents' files. One is often a copy or a link of another, and then counts once. */
  takeOthers({ files, rules: ruleFiles }: ReturnType<typeof otherInstructions>, root: string): void {
    const seen = new Set<string>();
    const rules = { ...this.#includeRules(root), takesMentions: true };
    const readOnce = (path: string): string | null => {
      const real = realPath(path);
      if (seen.has(real)) return null;
      seen.add(real);
      return this.#read(path);
    };
    const include = (path: string): string | null => (seen.has(path) ? "" : readOnce(path));
    for (const path of [...files, ...ruleFiles]) {
      const bytesLeft = this.#bytesLeft;
      const whole = this.isCut ? null : readOnce(path);
      if (!whole) continue;
      // A rule for some paths is only pointed to, as it may be long and seldom needed.
      const scope = ruleFiles.includes(path) ? pathsOfRule(whole) : null;
      const text = scope
        ? `Read this file before you work on: ${scope}`
        : withIncludes(whole, [path], { ...rules, read: include }).trim();
      const isNew = text !== "" && (scope !== null || !this.files.some((file) => file.text === text));
      if (isNew) this.files.push({ path, text });
      if (!isNew || scope) this.#bytesLeft = Math.max(bytesLeft - (isNew ? text.length : 0), 0);
    }
  }

  #includeRules(root: string): IncludeRules {
    return {
      objection: (path) => (isWithin(root, path) ? null : "it lies outside the project"),
      read: (path) => this.#read(path),
      warn: (message) => void this.warnings.push(message),
    };
  }

  #read(path: string): string | null {
    try {
      // A link to the stored credentials or a hidden file would send it to the model.
      const start = this.#isSecret(realPath(path)) ? null : readStart(path, this.#bytesLeft);
      if (start?.cut) this.warnings.push(`Only the first ${start.bytes} bytes of ${path} are used. ${this.#advice}`);
      this.isCut ||= start?.cut === true;
      this.#bytesLeft -= start?.bytes ?? 0;
      return start?.text ?? null;
    } catch (error) {
      this.warnings.push(`Cannot read ${path}: ${fileErrorReason(error)}. Its instructions are left out.`);
      return null;
    }
  }
}

/** The user's own files from the home folder, then those of a project that is not marked untrusted, from its root down. */
export function readUserInstructions(
  cwd: string,
  codexHome: string,
  loaded: Sources & Pick<LoadedConfig, "trust">,
  { maxBytes = MAX_TOTAL_BYTES, isHidden }: { maxBytes?: number; isHidden?: (path: string) => boolean } = {},
): UserInstructions {
  const { config, trust } = loaded;
  const collector = new Collector(codexHome, Math.min(maxBytes, MAX_TOTAL_BYTES), isHidden);
  for (const names of [["instructions.md"], FILE_NAMES]) {
    collector.takeFirst(codexHome, names, { root: "/", stopsAtBlank: false });
  }
  if (collector.files.length === 0) collector.takeOthers(otherInstructions(loaded.otherAgents, null), "/");

  const projectBytes = config.project_doc_max_bytes ?? DEFAULT_PROJECT_BYTES;
  if (projectBytes === 0 || trust === "untrusted") return collector;
  collector.limitTo(projectBytes, "Raise project_doc_max_bytes to use more.");
  const { root, folders } = findProject(cwd, config.project_root_markers);
  for (const folder of folders) takeFolder(collector, folder, root, loaded);
  return collector;
}

function projectNames(config: Config): string[] {
  return [...FILE_NAMES, ...(config.project_doc_fallback_filenames ?? [])];
}

function ownFileIn(folder: string, config: Config): string | undefined {
  return projectNames(config)
    .map((name) => join(folder, basename(name)))
    .find((path) => statsOf(path));
}

export function instructionFileIn(folder: string, { config, otherAgents }: Sources): string | undefined {
  return ownFileIn(folder, config) ?? Object.values(otherInstructions(otherAgents, folder)).flat()[0];
}

/** Other agents' instruction files for a folder of the project, or with null the user's, and the file of ours that hides them. */
export function otherInstructionsIn(
  folder: string | null,
  codexHome: string,
  { config, otherAgents }: Sources,
): { files: string[]; replacedBy: string | undefined } {
  const files = Object.values(otherInstructions(otherAgents, folder)).flat();
  if (files.length === 0) return { files, replacedBy: undefined };
  const inHome = ["instructions.md", ...FILE_NAMES].map((name) => join(codexHome, name));
  return {
    files,
    replacedBy: folder === null ? inHome.find((path) => statsOf(path)?.size) : ownFileIn(folder, config),
  };
}

function takeFolder(collector: Collector, folder: string, root: string, { config, otherAgents }: Sources): void {
  if (ownFileIn(folder, config)) collector.takeFirst(folder, projectNames(config), { root, stopsAtBlank: true });
  else collector.takeOthers(otherInstructions(otherAgents, folder), root);
}

/** The instructions of one folder of the project at `root`. */
export function readFolderInstructions(
  folder: string,
  codexHome: string,
  loaded: Sources,
  { root, maxBytes, isHidden }: { root: string; maxBytes: number; isHidden: (path: string) => boolean },
): UserInstructions & { isCut: boolean } {
  const collector = new Collector(codexHome, MAX_TOTAL_BYTES, isHidden);
  collector.limitTo(maxBytes, "Raise project_doc_max_bytes to use more.");
  takeFolder(collector, folder, root, loaded);
  return collector;
}
