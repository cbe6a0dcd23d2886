import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { isWithin, namesIn, realPath } from "@codex/host";
import type { Confinement, SandboxPolicy } from "@codex/protocol";
import { gitPaths, linkedGitFolders, ownGitFolders, workTreeOf } from "./git/locate.ts";
import { settingsOutside } from "./git/settings-paths.ts";
import { type AgentHome, describeAgentHome, stateFolderOf } from "./home/agent-home.ts";
import { PathResolver } from "./home/path-resolver.ts";
import { findStartupFiles } from "./home/startup-files.ts";
import { ownInstallNear } from "./own-install.ts";
import { canRead } from "./access.ts";
import { allowingEntries } from "./proxy/allow-list.ts";
import { resolveVisibility } from "./visibility.ts";

/** What a profile or an approval says about single paths. All are real paths, and the closest rule decides. */
export interface PathRules {
  write?: string[];
  /** Readable, even inside a hidden folder, and not writable. */
  read?: string[];
  /** Paths that may not be written. This rule does not make a hidden path readable. */
  protect?: string[];
  deny?: string[];
}

export interface ConfinementContext {
  cwd: string;
  codexHome: string;
  env: NodeJS.ProcessEnv;
  /** The config's `allowed_domains`. Where it is set, commands reach those hosts at most. */
  allowedDomains?: string[] | undefined;
  paths?: PathRules;
  /** The config's folders of skills, which may lie in the agent's home folder. */
  skillFolders?: string[] | undefined;
  /** The config's `sqlite_home` and `log_dir`. */
  movedStores?: string[];
}

type WriteRules = Pick<Confinement, "writable" | "protected" | "git">;

/** What is written in these folders, as in `.git`, would later run or steer the agent outside the sandbox. */
export const ALWAYS_GUARDED = [".codex", ".agents", ".aws"];
/**
 * These can name a program to run. A missing one is not worth a mount for each command, and scaffolding tools make
 * some. What we would read of a new one is held.
 */
const GUARDED_IF_PRESENT = [".claude", ".mcp.json", ".gemini"];

/** The paths that `policy` means at `place`. Null where commands run with no sandbox of ours. */
export function resolveConfinement(policy: SandboxPolicy, place: ConfinementContext): Confinement | null {
  if (policy.type === "dangerFullAccess" || policy.type === "externalSandbox") return null;
  const { write = [], read = [], protect = [], deny = [] } = place.paths ?? {};
  const places = new PathResolver(place.env, place.cwd);
  const movedStores = [...(place.movedStores ?? []), ...places.named("$CODEX_SQLITE_HOME").map(({ path }) => path)];
  const agent = describeAgentHome(place.codexHome, places, movedStores);
  const cwd = realPath(place.cwd);
  const isWriting = policy.type === "workspaceWrite";
  const added = isWriting ? policy.writableRoots.map((root) => realPath(resolve(cwd, root))) : [];
  const named = [...added, ...write];
  const temporary = isWriting ? temporaryFolders(policy, place.env) : [];
  const writing = resolveWriting(
    { roots: [...(isWriting ? [cwd] : []), ...named], named, temporary },
    place,
    agent,
    places,
  );
  const visibility = resolveVisibility(
    {
      roots: [cwd, ...added],
      opened: [...writing.writable, ...read],
      denied: deny,
      needed: (place.skillFolders ?? []).map(realPath),
    },
    agent,
    places,
  );
  const readOnly = [...read, ...protect].filter((path) => path !== "/");
  const { git } = writing;
  const isOpenToGit = (folder: string): boolean => canRead(visibility, folder) && !readOnly.includes(folder);
  return {
    writable: writing.writable,
    protected: [...new Set([...writing.protected, ...readOnly])],
    ...visibility,
    ...(git && { git: { ...git, folders: git.folders.filter(isOpenToGit) } }),
    codexHome: place.codexHome,
    stateFolder: stateFolderOf(agent.path),
    ...networkOf(policy.networkAccess, place),
  };
}

function temporaryFolders(
  policy: Extract<SandboxPolicy, { type: "workspaceWrite" }>,
  { TMPDIR }: NodeJS.ProcessEnv,
): string[] {
  return [
    ...(policy.excludeSlashTmp ? [] : ["/tmp"]),
    ...(!policy.excludeTmpdirEnvVar && TMPDIR && isAbsolute(TMPDIR) ? [TMPDIR] : []),
  ].map(realPath);
}

/** `named` are the roots that the user has named as writable, which the working folder is not. */
function resolveWriting(
  { roots, named, temporary }: { roots: string[]; named: string[]; temporary: string[] },
  place: ConfinementContext,
  agent: AgentHome,
  places: PathResolver,
): WriteRules {
  if (roots.length === 0) return { writable: [], protected: [] };
  const home = [resolve(place.codexHome), agent.path];
  // A user who makes the whole disk writable means the start-up files too.
  const isAllWritable = named.includes("/");
  const folders = [...new Set(roots)].filter(
    (root) => !(root === "/" && isAllWritable) && places.at(root).kind !== "file",
  );
  const guardedIn = new Map(folders.map((root) => [root, guardedPaths(root)]));
  const guarded = new Set([...home, ...[...guardedIn.values()].flat()]);

  // Naming a guarded path as a writable root is an explicit grant. For a worktree's `.git` it covers the real folders,
  // and for a repository's it covers the data of its worktrees.
  const grants = named.filter((root) => guarded.has(root));
  const isGrantedWorktree = (path: string): boolean => grants.some((root) => dirname(path) === join(root, "worktrees"));
  const granted = new Set([...grants, ...grants.flatMap(linkedGitFolders), ...[...guarded].filter(isGrantedWorktree)]);
  const stillGuarded = [...home, ...[...guardedIn].flatMap(([root, paths]) => (granted.has(root) ? [] : paths))];

  const gitRoots = folders.filter((root) => !granted.has(root));
  const gitFolders = [...new Set(gitRoots.flatMap(ownGitFolders))].filter((folder) => !granted.has(folder));
  const gitSettings = gitRoots
    .flatMap((root) => ownGitFolders(root).flatMap((folder) => settingsOutside(folder, workTreeOf(root), place.env)))
    .filter((path) => !named.includes(path));
  const writable = [...new Set([...roots, ...granted, ...temporary])];
  return {
    writable,
    protected: [
      ...new Set([...stillGuarded, ...gitSettings, ...(isAllWritable ? [] : runLater(writable, agent, places))]),
    ].filter((path) => !granted.has(path)),
    git: { folders: gitFolders, roots: gitRoots },
  };
}

/**
 * The paths in writable folders that later run outside the sandbox. A folder that is itself a root stays writable,
 * since the user has asked the agent to work on it.
 */
function runLater(writable: string[], agent: AgentHome, places: PathResolver): string[] {
  // A project's own `.venv/bin` or `node_modules/.bin` may be in PATH, and installing has to write there.
  const isHomeWritable = writable.some((root) => isWithin(root, places.home));
  const programFolders = (isHomeWritable ? places.programFolders() : [])
    .flatMap(({ path, target }) => [path, target])
    .filter((path) => isWithin(places.home, path));
  const isExposed = (path: string): boolean =>
    !writable.includes(path) && writable.some((root) => isWithin(root, path));
  const paths = [...findStartupFiles(places), ...programFolders, ...agent.linked, ...ownInstallNear(writable)];
  const exposed = [...new Set(paths.filter(isExposed))];
  const isOpened = (folder: string, path: string): boolean =>
    writable.some((root) => isWithin(folder, root) && isWithin(root, path));
  // A path inside another protected path needs no rule of its own.
  return exposed.filter(
    (path) => !exposed.some((folder) => folder !== path && isWithin(folder, path) && !isOpened(folder, path)),
  );
}

function networkOf(
  isOn: boolean,
  { allowedDomains }: ConfinementContext,
): Pick<Confinement, "network" | "allowedDomains"> {
  if (!allowedDomains) return { network: isOn };
  return allowedDomains.length > 0 ? { network: false, allowedDomains } : { network: false };
}

/** Claude Code keeps whole checkouts in `.claude/worktrees`. Guarding those would put back its work under Landlock. */
function withoutWorktrees(path: string): string[] {
  if (basename(path) !== ".claude" || !existsSync(join(path, "worktrees"))) return [path];
  return namesIn(path).flatMap((name) => (name === "worktrees" ? [] : join(path, name)));
}

function guardedPaths(root: string): string[] {
  const present = GUARDED_IF_PRESENT.map((name) => join(root, name))
    .filter((path) => existsSync(path))
    .flatMap(withoutWorktrees);
  return [...ALWAYS_GUARDED.map((name) => join(root, name)), ...present, ...gitPaths(root)].flatMap(withTarget);
}

function withTarget(path: string): string[] {
  return [path, realPath(path)];
}

/** Lets a project's tests know that they have no network. */
export function networkVariables(confinement: Confinement | null): NodeJS.ProcessEnv {
  const isOffline =
    confinement !== null && !confinement.network && allowingEntries(confinement.allowedDomains).length === 0;
  return isOffline ? { CODEX_SANDBOX_NETWORK_DISABLED: "1" } : {};
}
