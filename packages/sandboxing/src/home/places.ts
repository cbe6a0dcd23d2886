// Turns names such as `~/.ssh` and `$XDG_CONFIG_HOME/gh` into real paths, with one system call for each at most.
import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { isWithin, realPath, statsOf } from "../paths.ts";

/** A tool may obey the variable or not, so both folders count. */
const USUAL_FOLDERS: Record<string, string> = {
  XDG_CONFIG_HOME: ".config",
  XDG_DATA_HOME: ".local/share",
  XDG_STATE_HOME: ".local/state",
  XDG_CACHE_HOME: ".cache",
  CARGO_HOME: ".cargo",
  DOCKER_CONFIG: ".docker",
  GRADLE_USER_HOME: ".gradle",
  CLAUDE_CONFIG_DIR: ".claude",
};

export interface Entry {
  /** Where it is, with the links above it resolved. It may be a link itself. */
  path: string;
  /** Where it leads. */
  target: string;
  kind: "missing" | "folder" | "file";
  isInMissingFolder: boolean;
}

function kindOf(stats: Stats | undefined): Entry["kind"] {
  if (!stats) return "missing";
  return stats.isDirectory() ? "folder" : "file";
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return []; // A command cannot list it either.
  }
}

/** It remembers what it has seen, so make a new one each time that a confinement is worked out. */
export class Places {
  readonly home: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #cwd: string;
  readonly #entries = new Map<string, Entry>();

  constructor(env: NodeJS.ProcessEnv, cwd: string) {
    this.#env = env;
    this.#cwd = cwd;
    this.home = this.at(resolve(env.HOME || homedir())).target;
  }

  /** `name` starts with `~/` or with a variable, which may hold a list of paths. */
  named(name: string): Entry[] {
    const slash = name.indexOf("/");
    const [start, rest] = slash < 0 ? [name, ""] : [name.slice(0, slash), name.slice(slash)];
    if (start === "~") return [this.at(this.home + rest)];
    const [value, usual] = [this.#env[start.slice(1)], USUAL_FOLDERS[start.slice(1)]];
    const entries = usual ? [this.at(`${this.home}/${usual}${rest}`)] : [];
    for (const path of value ? value.split(delimiter) : []) {
      if (path !== "") entries.push(this.at(resolve(this.#cwd, path.replace(/^~(?=\/|$)/, this.home) + rest)));
    }
    return entries;
  }

  /** Takes an absolute, normalised path. */
  at(path: string): Entry {
    let entry = this.#entries.get(path);
    if (!entry) this.#entries.set(path, (entry = this.#look(path)));
    return entry;
  }

  /** The links that lie directly in a folder. */
  linksIn({ kind, target }: Entry): Entry[] {
    const links = kind === "folder" ? entriesOf(target).filter((entry) => entry.isSymbolicLink()) : [];
    return links.map(({ name }) => this.at(join(target, name)));
  }

  /** The folders in PATH. A relative one means another folder for each command. */
  programFolders(): Entry[] {
    const folders = (this.#env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
    return folders.map((folder) => this.at(resolve(folder)));
  }

  /** People switch a file off by pointing it at `/dev/null`, and a careless variable can name the whole home folder. */
  isTooGeneral(path: string): boolean {
    return isWithin(path, this.home) || isWithin("/dev", path) || path === "/tmp";
  }

  #look(written: string): Entry {
    if (written === "/") return { path: "/", target: "/", kind: "folder", isInMissingFolder: false };
    const folder = this.at(dirname(written));
    const path = `${folder.target === "/" ? "" : folder.target}/${basename(written)}`;
    if (folder.kind !== "folder") return { path, target: path, kind: "missing", isInMissingFolder: true };
    let stats: Stats | undefined;
    try {
      stats = lstatSync(path, { throwIfNoEntry: false });
    } catch {
      // A closed folder may hold anything, and a command could open it.
      return { path, target: path, kind: "folder", isInMissingFolder: false };
    }
    if (!stats?.isSymbolicLink()) return { path, target: path, kind: kindOf(stats), isInMissingFolder: false };
    const target = realPath(path);
    return { path, target, kind: kindOf(statsOf(target)), isInMissingFolder: false };
  }
}
