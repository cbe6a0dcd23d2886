import { closeSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Config, findProject, type LoadedConfig } from "@codex/config";
import { isWithin, openRegularFile, realPath, statsOf } from "@codex/host";
import { decodeText, fileErrorReason } from "@codex/protocol";
import { withIncludes } from "./includes.ts";

const FILE_NAMES = ["AGENTS.override.md", "AGENTS.md"];
export const DEFAULT_PROJECT_BYTES = 32 * 1024;
const MAX_TOTAL_BYTES = 512 * 1024;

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
    const objection = (path: string): string | null => (isWithin(root, path) ? null : "it lies outside the project");
    const rules = {
      objection,
      read: (path: string) => this.#read(path),
      warn: (message: string) => void this.warnings.push(message),
    };
    for (const path of names.map((name) => join(folder, basename(name)))) {
      const text = this.#read(path);
      if (text) return void this.files.push({ path, text: withIncludes(text, [path], rules) });
      if (text === "" && stopsAtBlank) return;
    }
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
  { config, trust }: Pick<LoadedConfig, "config" | "trust">,
  { maxBytes = MAX_TOTAL_BYTES, isHidden }: { maxBytes?: number; isHidden?: (path: string) => boolean } = {},
): UserInstructions {
  const collector = new Collector(codexHome, Math.min(maxBytes, MAX_TOTAL_BYTES), isHidden);
  for (const names of [["instructions.md"], FILE_NAMES]) {
    collector.takeFirst(codexHome, names, { root: "/", stopsAtBlank: false });
  }

  const projectBytes = config.project_doc_max_bytes ?? DEFAULT_PROJECT_BYTES;
  if (projectBytes === 0 || trust === "untrusted") return collector;
  collector.limitTo(projectBytes, "Raise project_doc_max_bytes to use more.");
  const { root, folders } = findProject(cwd, config.project_root_markers);
  const names = projectNames(config);
  for (const folder of folders) collector.takeFirst(folder, names, { root, stopsAtBlank: true });
  return collector;
}

function projectNames(config: Config): string[] {
  return [...FILE_NAMES, ...(config.project_doc_fallback_filenames ?? [])];
}

export function instructionFileIn(folder: string, config: Config): string | undefined {
  return projectNames(config)
    .map((name) => join(folder, basename(name)))
    .find((path) => statsOf(path));
}

/** The instructions of one folder of the project at `root`. */
export function readFolderInstructions(
  folder: string,
  codexHome: string,
  config: Config,
  { root, maxBytes, isHidden }: { root: string; maxBytes: number; isHidden: (path: string) => boolean },
): UserInstructions & { isCut: boolean } {
  const collector = new Collector(codexHome, MAX_TOTAL_BYTES, isHidden);
  collector.limitTo(maxBytes, "Raise project_doc_max_bytes to use more.");
  collector.takeFirst(folder, projectNames(config), { root, stopsAtBlank: true });
  return collector;
}
