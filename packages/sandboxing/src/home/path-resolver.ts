// Turns names such as `~/.ssh` and `$XDG_CONFIG_HOME/gh` into real paths, for each turn. Most of the hundreds of names
// do not exist, and one listing of their folder tells that faster than a system call for each.
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { entriesOf, foldSpelling, isWithin, realPath, statsOf } from "@codex/host";
import { tryOr } from "@codex/protocol";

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
  /** The entry's path, with the links above it resolved. The entry may itself be a link. */
  path: string;
  /** The entry's real path. */
  target: string;
  kind: "missing" | "folder" | "file";
}

function kindOf(stats: Stats | undefined): Entry["kind"] {
  if (!stats) return "missing";
  return stats.isDirectory() ? "folder" : "file";
}

/** Names by the folder that they start in: `~`, or a variable, which may hold a list of paths. An empty name is that path itself. */
export type NameTable = Map<string, string[]>;

/** Each name starts with `~/` or with a variable. */
export function nameTable(names: string[]): NameTable {
  const table: NameTable = new Map();
  for (const name of names) {
    const slash = name.indexOf("/");
    const start = slash < 0 ? name : name.slice(0, slash);
    const below = table.get(start) ?? [];
    table.set(start, below);
    below.push(slash < 0 ? "" : name.slice(slash + 1));
  }
  return table;
}

/** It remembers what it has seen, so make a new one each time that a confinement is worked out. */
export class PathResolver {
  readonly home: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #cwd: string;
  readonly #entries = new Map<string, Entry>();
  readonly #listings = new Map<string, Set<string> | null>();

  constructor(env: NodeJS.ProcessEnv, cwd: string) {
    this.#env = env;
    this.#cwd = cwd;
    this.home = this.at(resolve(env.HOME || homedir())).target;
  }

  /** `name` starts with `~/` or with a variable. */
  named(name: string): Entry[] {
    return this.all(nameTable([name]));
  }

  all(table: NameTable): Entry[] {
    return [...table].flatMap(([start, names]) =>
      this.#foldersFor(start).flatMap((folder) => names.map((name) => this.at(name ? `${folder}/${name}` : folder))),
    );
  }

  existing(table: NameTable): Entry[] {
    const found: Entry[] = [];
    for (const [start, names] of table) {
      for (const folder of this.#foldersFor(start)) {
        const entry = this.at(folder);
        if (entry.kind === "missing") continue;
        const listing = names.length > 1 ? this.#listing(entry.target) : null;
        for (const name of names) {
          const slash = name.indexOf("/");
          if (name === "") found.push(entry);
          else if (listing?.has(foldSpelling(slash < 0 ? name : name.slice(0, slash))) ?? true)
            found.push(this.at(`${folder}/${name}`));
        }
      }
    }
    return found.filter(({ kind }) => kind !== "missing");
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

  /** The folders in PATH, or those with `part` in their path. A relative one means another folder for each command. */
  programFolders(part = ""): Entry[] {
    const folders = (this.#env.PATH ?? "")
      .split(delimiter)
      .filter((folder) => isAbsolute(folder) && folder.includes(part));
    return folders.map((folder) => this.at(resolve(folder)));
  }

  /** People switch a file off by pointing it at `/dev/null`, and a careless variable can name the whole home folder. */
  isTooGeneral(path: string): boolean {
    const isDevice = isWithin("/dev", path) && !path.startsWith("/dev/shm/");
    return isWithin(path, this.home) || isDevice || path === "/tmp";
  }

  #foldersFor(start: string): string[] {
    if (start === "~") return [this.home];
    const [value, usual] = [this.#env[start.slice(1)], USUAL_FOLDERS[start.slice(1)]];
    const folders = usual ? [`${this.home}/${usual}`] : [];
    if (!value) return folders;
    // `ENV` names a shell's start-up file, but far more often it is a word such as `test`.
    const given = value.split(delimiter).filter((path) => (start === "$ENV" ? /^[/~]/.test(path) : path !== ""));
    return [...folders, ...given.map((path) => resolve(this.#cwd, path.replace(/^~(?=\/|$)/, this.home)))];
  }

  /** The names are folded, as the volume may take any spelling. Null if the folder cannot be listed. What it holds may be readable all the same. */
  #listing(folder: string): Set<string> | null {
    if (!this.#listings.has(folder)) {
      const names = tryOr(() => new Set(readdirSync(folder).map(foldSpelling)), null);
      this.#listings.set(folder, names);
    }
    return this.#listings.get(folder) ?? null;
  }

  #look(written: string): Entry {
    const [above, name] = [dirname(written), basename(written)];
    if (above === written) return { path: resolve(written), target: realPath(written), kind: "folder" };
    const folder = this.at(above);
    const path = folder.target.endsWith(sep) ? folder.target + name : folder.target + sep + name;
    if (folder.kind !== "folder") return { path, target: path, kind: "missing" };
    if (this.#listings.get(folder.target)?.has(foldSpelling(name)) === false)
      return { path, target: path, kind: "missing" };
    let stats: Stats | undefined;
    try {
      stats = lstatSync(path, { throwIfNoEntry: false });
    } catch {
      // An unreadable folder may hold anything, and a command could make it readable.
      return { path, target: path, kind: "folder" };
    }
    if (!stats?.isSymbolicLink()) return { path, target: path, kind: kindOf(stats) };
    const target = realPath(path);
    return { path, target, kind: kindOf(statsOf(target)) };
  }
}
