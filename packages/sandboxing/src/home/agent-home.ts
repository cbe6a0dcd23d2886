// What commands and file tools may see of the agent's own home folder.
import { join, resolve } from "node:path";
import { entriesOf, isWithin, realPath } from "@codex/host";
import type { PathResolver } from "./path-resolver.ts";

/**
 * Skills and plugins bring files that the model is told to read and scripts that it is told to run. Git would prune a
 * worktree that it cannot see.
 */
const SHARED = ["skills", "plugins/cache", "worktrees"];
/** No setting opens these. Checkpoints and `agreed` hold copies of files, and `sandbox` is the back ends' own. */
const SECRETS = [
  "auth.json",
  ".credentials.json",
  ".env",
  "credentials",
  "agreed",
  "secrets",
  "checkpoints",
  "sandbox",
  ...["", "-wal", "-shm", "-journal"].map((ending) => `agent_checkpoints.sqlite${ending}`),
];
/** Ours and Codex CLI's, which shares the folder. */
const STORES = [
  "sessions",
  "archived_sessions",
  "history.jsonl",
  "session_index.jsonl",
  "log",
  "shell_snapshots",
  "teams",
  "app-server-control",
];
const DATABASE = /\.sqlite(-wal|-shm|-journal)?$/;

export interface AgentHome {
  path: string;
  /** Paths that stay hidden even if the user has made the home folder readable. */
  stores: string[];
  /** The stores that no setting or approval makes readable. */
  secrets: string[];
  /** What stays readable inside. */
  shared: string[];
  /** Where the links in it lead. Config, rules and hooks are often kept in a repository of dotfiles. */
  linked: string[];
  /** Those of `linked` that may hold a provider's key. */
  linkedConfigs: string[];
}

/** Where the back ends keep their own files. */
export function stateFolderOf(codexHome: string): string {
  return realPath(join(codexHome, "sandbox"));
}

function databasesIn(folder: string): string[] {
  return entriesOf(folder).flatMap(({ name }) => (DATABASE.test(name) ? [join(folder, name)] : []));
}

/** `movedStores` are the folders to which Codex CLI's settings move its databases and logs. They may hold other files too. */
export function describeAgentHome(codexHome: string, places: PathResolver, movedStores: string[]): AgentHome {
  const home = places.at(resolve(codexHome));
  const entries = entriesOf(home.target);
  const links = new Map(
    entries.filter((entry) => entry.isSymbolicLink()).map(({ name }) => [name, places.at(join(home.target, name))]),
  );
  const targetOf = (name: string): string => links.get(name)?.target ?? join(home.target, name);
  const isNarrow = (path: string): boolean => !places.isTooGeneral(path);
  const names = entries.map(({ name }) => name);
  const moved = movedStores.flatMap((folder) => {
    const { target } = places.at(folder);
    const logs = entriesOf(target).filter(({ name }) => /^codex.*\.log\b/.test(name));
    return [...databasesIn(target), ...logs.map(({ name }) => join(target, name))];
  });
  const secrets = SECRETS.map(targetOf).filter(isNarrow);
  const stores = [...STORES, ...names.filter((name) => DATABASE.test(name))].map(targetOf).filter(isNarrow);

  const own = [...SHARED, ...names.filter((name) => name.endsWith(".md"))].map((name) =>
    places.at(join(home.target, name)),
  );
  const skillLinks = [join(home.target, "skills"), join(places.home, ".agents/skills")].flatMap((folder) =>
    places.linksIn(places.at(folder)),
  );
  const linked = [...links.values()].map(({ target }) => target).filter(isNarrow);
  const isInside = (path: string): boolean => path !== home.target && isWithin(home.target, path);
  return {
    path: home.target,
    stores: [...secrets, ...stores, ...moved],
    secrets,
    shared: [...own, ...skillLinks]
      .filter(({ kind }) => kind !== "missing")
      .flatMap(({ path, target }) => [path, target])
      .filter(isInside),
    linked,
    linkedConfigs: [...links].flatMap(([name, { target }]) =>
      name.endsWith("config.toml") && isNarrow(target) ? [target] : [],
    ),
  };
}
