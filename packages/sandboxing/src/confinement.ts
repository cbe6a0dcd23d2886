import { existsSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Confinement, SandboxPolicy } from "@codex/protocol";
import { gitPaths, linkedGitFolders, ownGitFolders } from "./git/locate.ts";
import { realPath } from "./paths.ts";

export interface Place {
  cwd: string;
  codexHome: string;
  env: NodeJS.ProcessEnv;
  /** The config's `allowed_domains`. Where it is set, commands reach those hosts at most. */
  allowedDomains?: string[] | undefined;
}

/** What is written here would later run, or steer the agent, outside the sandbox. So would what is in `.git`. */
const AGENT_FOLDERS = [".codex", ".agents"];
/** AWS's config can name a program to run. Few roots have one, so a missing one is not worth a mount for each command. */
const GUARDED_IF_PRESENT = [".aws"];
/** Checkpoints hold copies of files, which may be hidden ones. */
const SECRETS = ["auth.json", ".env", "credentials", "agent_checkpoints.sqlite"];

/** The paths that `policy` means at `place`. Null where commands run with no sandbox of ours. */
export function resolveConfinement(policy: SandboxPolicy, place: Place): Confinement | null {
  if (policy.type === "dangerFullAccess" || policy.type === "externalSandbox") return null;
  const hidden = SECRETS.map((name) => realPath(join(place.codexHome, name)));
  const stateFolder = realPath(join(place.codexHome, "sandbox"));
  if (policy.type === "readOnly") {
    const network = policy.networkAccess ? networkOf(true, place) : { network: false };
    return { writable: [], protected: [], hidden, stateFolder, ...network };
  }

  const named = policy.writableRoots.map((root) => realPath(resolve(place.cwd, root)));
  const roots = [realPath(place.cwd), ...named];
  const home = withTarget(resolve(place.codexHome));
  const guardedIn = new Map(roots.map((root) => [root, guardedPaths(root)]));
  const guarded = new Set([...home, ...[...guardedIn.values()].flat()]);

  // Naming a guarded path as a writable root is an explicit grant. For a worktree's `.git` it covers the real folders,
  // and for a repository's it covers the data of its worktrees.
  const grants = named.filter((root) => guarded.has(root));
  const isGrantedWorktree = (path: string): boolean => grants.some((root) => dirname(path) === join(root, "worktrees"));
  const granted = new Set([...grants, ...grants.flatMap(linkedGitFolders), ...[...guarded].filter(isGrantedWorktree)]);
  const stillGuarded = [...home, ...[...guardedIn].flatMap(([root, paths]) => (granted.has(root) ? [] : paths))];

  const gitRoots = [...new Set(roots)].filter((root) => !granted.has(root));
  const gitFolders = [...new Set(gitRoots.flatMap(ownGitFolders))].filter((folder) => !granted.has(folder));

  const { TMPDIR } = place.env;
  const temporary = [
    ...(policy.excludeSlashTmp ? [] : ["/tmp"]),
    ...(!policy.excludeTmpdirEnvVar && TMPDIR && isAbsolute(TMPDIR) ? [TMPDIR] : []),
  ];
  return {
    writable: [...new Set([...roots, ...granted, ...temporary.map(realPath)])],
    protected: [...new Set(stillGuarded)].filter((path) => !granted.has(path)),
    hidden,
    git: { folders: gitFolders, roots: gitRoots },
    stateFolder,
    ...networkOf(policy.networkAccess, place),
  };
}

function networkOf(isOn: boolean, { allowedDomains }: Place): Pick<Confinement, "network" | "allowedDomains"> {
  if (!allowedDomains) return { network: isOn };
  return allowedDomains.length > 0 ? { network: false, allowedDomains } : { network: false };
}

function guardedPaths(root: string): string[] {
  const present = GUARDED_IF_PRESENT.map((name) => join(root, name)).filter((path) => existsSync(path));
  return [...AGENT_FOLDERS.map((name) => join(root, name)), ...present, ...gitPaths(root)].flatMap(withTarget);
}

function withTarget(path: string): string[] {
  return [path, realPath(path)];
}

/** Lets a project's tests know that they have no network. */
export function networkVariables(confinement: Confinement | null): NodeJS.ProcessEnv {
  const isOffline = confinement !== null && !confinement.network && !confinement.allowedDomains;
  return isOffline ? { CODEX_SANDBOX_NETWORK_DISABLED: "1" } : {};
}
