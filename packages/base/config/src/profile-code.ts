// A shell's start-up files can name a project themselves, as `. ~/shop/.venv/bin/activate` does.
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { findPrograms, isFile, namesIn, readTextOrEmpty, realPath } from "@codex/host";
import { isScriptHeld } from "./agreements.ts";
import { isVenvProgram } from "./launch.ts";
import { simpleCommands } from "./shell-words.ts";
import { writePeriods } from "./write-periods.ts";

const SYSTEM_FOLDERS = "/usr/local/bin:/usr/bin:/bin";

/** The start-up files, what they source, and the folders that they put on PATH. */
export class ProfileCode {
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();

  constructor(startUpFiles: string[], env: NodeJS.ProcessEnv) {
    const home = env.HOME ?? "/";
    const scope = { env: { ...env, PATH: "" }, root: home, cwd: home, folder: home };
    for (const file of startUpFiles.filter(isFile)) {
      this.#files.add(file);
      for (const words of simpleCommands(readTextOrEmpty(file), scope)) this.#read(words, home);
    }
  }

  /**
   * The start-up files that wait for the user's agreement, and the programs on PATH that do and that shadow a system
   * program.
   */
  held(codexHome: string): string[] {
    const shadowing = [...this.#folders]
      .filter((folder) => writePeriods(codexHome, realPath(folder)).length > 0)
      .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
      .filter((path) => !isVenvProgram(basename(path)) && findPrograms(basename(path), SYSTEM_FOLDERS).next().value);
    return [...this.#files, ...shadowing].filter((file) => isFile(file) && isScriptHeld(codexHome, file));
  }

  #read(words: string[], home: string): void {
    const sourced = words.find((_, at) => [".", "source"].includes(words[at - 1] ?? ""));
    if (sourced && isAbsolute(sourced)) {
      this.#files.add(sourced);
      if (basename(sourced).startsWith("activate")) this.#folders.add(dirname(sourced));
    }
    const folders = words.flatMap((word) => /^PATH=(.*)/.exec(word)?.[1]?.split(delimiter) ?? []);
    for (const folder of folders.map((each) => each.replace(/^~(?=\/)/, home)))
      if (isAbsolute(folder)) this.#folders.add(folder);
  }
}
