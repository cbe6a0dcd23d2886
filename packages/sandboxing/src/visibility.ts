// What a confinement hides, and what it opens again inside hidden folders.
import { basename, dirname } from "node:path";
import { isWithin } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { ownGitFolders, gitPaths } from "./git/locate.ts";
import type { AgentHome } from "./home/agent-home.ts";
import { findCredentials } from "./home/credentials.ts";
import type { PathResolver } from "./home/path-resolver.ts";
import { ownInstallNear } from "./own-install.ts";
import { canRead } from "./access.ts";

/** What a profile's `:minimal` stands for. Without these no program starts. The back ends provide `/dev` and `/proc`. */
const SYSTEM_FOLDERS =
  process.platform === "darwin"
    ? ["/bin", "/sbin", "/usr", "/etc", "/System", "/Library", "/var/db", "/var/select", "/opt/homebrew", "/nix/store"]
    : "/bin /sbin /usr /etc /etc/resolv.conf /lib /lib32 /lib64 /libx32 /nix/store /run/current-system/sw".split(" ");

export type Visibility = Required<Pick<Confinement, "hidden" | "readable" | "credentials">>;

/** All are real paths. */
export interface RequestedPaths {
  /** The working folder and the added roots. */
  roots: string[];
  /** What the user has made readable or writable by name. */
  opened: string[];
  denied: string[];
  /** What a feature reads, wherever the user keeps it. */
  needed: string[];
}

/** Leaves out each rule that changes nothing, since a rule costs a mount. */
function withoutIdleRules(hidden: string[], readable: string[]): Pick<Visibility, "hidden" | "readable"> {
  const all = { hidden: [...new Set(hidden)], readable: [...new Set(readable)] };
  const isInSight = (path: string): boolean => dirname(path) === path || canRead(all, dirname(path));
  return {
    hidden: all.hidden.filter(isInSight),
    readable: all.readable.filter((path) => !isInSight(path) && canRead(all, path)),
  };
}

export function resolveVisibility(
  { roots, opened, denied, needed }: RequestedPaths,
  agent: AgentHome,
  places: PathResolver,
): Visibility {
  const isDenied = (path: string): boolean => !canRead({ hidden: denied, readable: opened }, path);
  const isSecret = (path: string): boolean => agent.secrets.some((secret) => isWithin(secret, path));
  const chosen = new Set([...opened, ...roots.filter((root) => !isDenied(root))].filter((path) => !isSecret(path)));
  const isInProject = (path: string): boolean => roots.some((root) => isWithin(root, path));

  const credentials = findCredentials(places)
    .filter(({ path }) => !isWithin(agent.path, path) || places.isTooGeneral(agent.path))
    .flatMap(({ path, linked }) => [path, ...linked].map((each) => ({ path: each, owner: path })));
  // `~/.aws/credentials` is listed separately in case it is a link. It becomes readable along with its folder.
  const openFolders = credentials.filter(({ path }) => chosen.has(path)).map(({ path }) => path);
  const closed = credentials
    .filter(({ path, owner }) => !chosen.has(path) && !openFolders.some((folder) => isWithin(folder, owner)))
    .map(({ path }) => path);
  const own = [
    ...(places.isTooGeneral(agent.path) ? [] : [agent.path]),
    ...agent.stores,
    ...agent.linkedConfigs.filter(
      (path) => !isInProject(path) && !agent.shared.includes(path) && !chosen.has(agent.path),
    ),
  ].filter((path) => !chosen.has(path));
  const hidden = [...closed, ...own, ...denied];

  const isStore = (path: string): boolean => agent.stores.some((store) => isWithin(store, path));
  const isInAgentHome = (path: string): boolean => isWithin(agent.path, path) && !isStore(path);
  const programFolders = places.programFolders(basename(agent.path)).map(({ target }) => target);
  const forFeatures = [...agent.shared, ...needed, ...programFolders].filter(
    (path) => isInAgentHome(path) && !denied.some((each) => each !== "/" && isWithin(each, path)),
  );
  const system = denied.includes("/") ? SYSTEM_FOLDERS.map((path) => places.at(path)) : [];
  const readable = [
    ...chosen,
    ...forFeatures,
    ...[...system, ...(system.length > 0 ? places.named("$SHELL") : [])]
      .filter(({ kind }) => kind !== "missing")
      .flatMap(({ path, target }) => [path, target]),
    ...ownInstallNear(hidden),
  ];
  // A project inside a hidden folder needs the rest of its repository, and a team's worktree the Git folder beside it.
  for (const root of roots.filter((each) => !isDenied(each) && !canRead({ hidden }, each))) {
    const top = dirname(gitPaths(root)[0] ?? root);
    if (isDenied(top) || hidden.includes(top) || canRead({ hidden }, top)) continue;
    readable.push(
      top,
      ...ownGitFolders(root).filter((folder) => !isSecret(folder) && !hidden.includes(dirname(folder))),
    );
  }

  const rules = withoutIdleRules(hidden, readable);
  const isOpenable = (path: string): boolean => closed.includes(path) && !own.includes(path) && !isDenied(path);
  return { ...rules, credentials: rules.hidden.filter(isOpenable) };
}
