import { closeSync, openSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { canonical, type Config, findProject } from "@codex/config";
import { decodeText, fileErrorReason } from "@codex/protocol";

const FILE_NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_MAX_BYTES = 32 * 1024;
const MAX_HOME_FILE_BYTES = 256 * 1024;

export interface UserInstructions {
  files: { path: string; text: string }[];
  warnings: string[];
}

interface Start {
  text: string;
  bytes: number;
  cut: boolean;
}

/** Null unless `path` is a regular file: reading a pipe or a device might never end. */
function readStart(path: string, maxBytes: number): Start | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return null;
  const buffer = Buffer.alloc(Math.min(stats.size, maxBytes));
  const file = openSync(path, "r");
  try {
    const bytes = readSync(file, buffer);
    const text = decodeText(buffer.subarray(0, bytes)).replace(/\ufffd$/, "");
    return { text: text.trim(), bytes, cut: stats.size > maxBytes };
  } finally {
    closeSync(file);
  }
}

class Collector implements UserInstructions {
  readonly files: UserInstructions["files"] = [];
  readonly warnings: string[] = [];

  /** Takes the first of `paths` that has text, and returns the bytes that it used. */
  takeFirst(paths: string[], maxBytes: number, advice: string): number {
    for (const path of paths) {
      const start = this.#read(path, maxBytes);
      if (!start || (start.text === "" && !start.cut)) continue;
      if (start.cut) this.warnings.push(`Only the first ${start.bytes} bytes of ${path} are used. ${advice}`);
      if (start.text) this.files.push({ path, text: start.text });
      return start.bytes;
    }
    return 0;
  }

  #read(path: string, maxBytes: number): Start | null {
    try {
      return readStart(path, maxBytes);
    } catch (error) {
      this.warnings.push(`Cannot read ${path}: ${fileErrorReason(error)}. Its instructions are left out.`);
      return null;
    }
  }
}

/** The user's own files from the home folder, then the project's from its root down to `cwd`. */
export function readUserInstructions(cwd: string, codexHome: string, config: Config): UserInstructions {
  const collector = new Collector();
  const inFolder = (folder: string, names: string[]): string[] => names.map((name) => join(folder, basename(name)));
  for (const names of [["instructions.md"], FILE_NAMES]) {
    collector.takeFirst(inFolder(codexHome, names), MAX_HOME_FILE_BYTES, "Shorten it.");
  }

  let bytesLeft = config.project_doc_max_bytes ?? DEFAULT_MAX_BYTES;
  if (bytesLeft === 0) return collector;
  const names = [...FILE_NAMES, ...(config.project_doc_fallback_filenames ?? [])];
  // A project's link to the stored credentials would send them to the model.
  const credentials = canonical(join(codexHome, "auth.json"));
  for (const folder of findProject(cwd).folders) {
    const paths = inFolder(folder, names).filter((path) => canonical(path) !== credentials);
    bytesLeft -= collector.takeFirst(paths, bytesLeft, "Raise project_doc_max_bytes to use more.");
  }
  return collector;
}
