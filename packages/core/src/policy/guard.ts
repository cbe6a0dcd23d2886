// Works out, for one turn or command, all that limits it.
import { isAbsolute, resolve } from "node:path";
import { ignoreFiles, type LoadedConfig, refusePlantedLink } from "@codex/config";
import { coveredLength, guardedPath, isWithin, realPath, resolvePath } from "@codex/host";
import type { PolicyContext, ToolRule } from "@codex/policy";
import type { Confinement } from "@codex/protocol";
import { canRead, isCredential, type ConfinementContext, resolveConfinement } from "@codex/sandboxing";
import { allowedDomains } from "./allowed-domains.ts";
import { HiddenFiles } from "./hidden-files.ts";
import { type OtherLimits, otherLimits, readingTest } from "./other-rules.ts";
import { mayLeaveSandbox, type Permissions } from "./permissions.ts";
import { isGlob, type PathAccess } from "./profiles.ts";
import { loadRules } from "./rule-files.ts";
import { protectLinkedSettings, recordWriteAccess } from "./write-access.ts";

export interface Guard extends Omit<PolicyContext, "approvalPolicy"> {
  /** Where the agent's home folder is, and its variables. */
  place: Pick<ConfinementContext, "codexHome" | "env">;
  /** What a call runs in once it may leave the sandbox. Null, unless an administrator hides files. */
  outside: Confinement | null;
  /** The existing paths that the user or the administrator hides. */
  deniedPaths: string[];
  /** Whether they have any rule that hides, even one that matches nothing now. */
  hasDenials: boolean;
  /**
   * `deniedPaths`, plus credentials and the agent's stores. None may be copied, and none contains the working folder.
   */
  hiddenPaths: string[];
  /** True for a credential that is hidden by default. False for what the user or the administrator hid, and for our stores. */
  mayOpen: (path: string) => boolean;
  /** Like `isHidden`, but the user's own Markdown is read wherever it is kept, unless it is denied by name. */
  hidesInstructions: (path: string) => boolean;
  /** The rules in other agents' settings, and those of a sub-agent's role. */
  toolRules: ToolRule[];
  findDeniedWrites: OtherLimits["findDeniedWrites"];
  /** Adds the paths that have come to match a hiding pattern to `confinement` and `outside`, in place. */
  hideNewMatches: () => void;
}

export interface GuardSources extends Permissions, Pick<ConfinementContext, "cwd" | "codexHome" | "env"> {
  loaded: LoadedConfig;
  ignoreRules?: boolean | undefined;
  hiddenFromParent?: string[] | undefined;
  roleRules?: ToolRule[] | undefined;
  /** Real paths of credentials that an approval has opened for reading. */
  opened?: string[] | undefined;
  /** For a plan or a review, which nothing may widen. */
  isLocked?: boolean;
  /** For a guard in which nothing will run, so that its folders are not recorded as ones that commands could write. */
  isPreview?: boolean;
}

/** The profile's paths that have this access. A relative one counts in each root. */
function pathsWith(access: PathAccess, { profile, sandbox, cwd }: GuardSources): string[] {
  const roots = [cwd, ...(sandbox.type === "workspaceWrite" ? sandbox.writableRoots : [])];
  return Object.entries(profile?.paths ?? {})
    .filter(([path, each]) => each === access && !(path === "." && access === "write")) // The mode speaks for that.
    .flatMap(([path]) => (isAbsolute(path) ? [path] : roots.map((root) => resolve(cwd, root, path))));
}

/** Codex CLI obeys these keys, and shares the home folder with us. */
function movedStores({ loaded, codexHome }: GuardSources): string[] {
  return loaded.layers
    .flatMap(({ written }) => [written.sqlite_home, written.log_dir])
    .flatMap((folder) => (typeof folder === "string" ? [resolvePath(codexHome, folder)] : []));
}

export function resolveGuard(sources: GuardSources): Guard {
  const { sandbox, profile, cwd, loaded, isLocked = false } = sources;
  const others = otherLimits(loaded, cwd, sources.ignoreRules);
  const ownRules = loadRules(sources.codexHome, loaded, sources.ignoreRules);
  const rules = { ...ownRules, hosts: [...ownRules.hosts, ...others.hosts] };
  // Nothing opens a path inside these. A profile's plain denials give way to its closer entries.
  const required = new HiddenFiles();
  for (const path of loaded.requirements.permissions?.filesystem.deny_read ?? []) required.add(path);
  const outside =
    required.paths.length > 0 ? { writable: ["/"], protected: [], hidden: required.paths, network: true } : null;
  const hidden = new HiddenFiles();
  hidden.include(required);
  const denials = pathsWith("deny", sources);
  for (const pattern of denials.filter(isGlob)) hidden.add(pattern);
  hidden.paths.push(...(sources.hiddenFromParent ?? []).filter((path) => !hidden.paths.includes(path)));
  const ignoring = ignoreFiles(sources.codexHome, cwd).flatMap((file) => hidden.addIgnoreFile(file) ?? []);
  hidden.addMainCheckout(sources.codexHome, cwd);
  hidden.addMatches(others.findHidden, readingTest(others.toolRules, "deny"));

  const deny = denials.filter((path) => !isGlob(path)).map(realPath);
  const roots = sandbox.type === "workspaceWrite" ? [cwd, ...sandbox.writableRoots] : [];
  for (const root of [...roots, ...pathsWith("write", sources)])
    refusePlantedLink(resolve(cwd, root), sources.codexHome);
  const write = pathsWith("write", sources).map(realPath);
  const read = [...pathsWith("read", sources).map(realPath), ...(isLocked ? write : []), ...(sources.opened ?? [])];
  const protect = [...pathsWith("protect", sources), ...ignoring, ...others.protect].map(realPath);
  const base = resolveConfinement(sandbox, {
    ...sources,
    allowedDomains: allowedDomains(sources, rules),
    paths: { write: isLocked ? [] : write, read, protect, deny },
    skillFolders: loaded.config.skills?.extra_roots,
    movedStores: movedStores(sources),
  });
  const confinement: Confinement | null = base && {
    ...base,
    hidden: [...base.hidden, ...hidden.paths],
    readable: base.readable?.filter((path) => !hidden.has(path)) ?? [],
    credentials: base.credentials?.filter((path) => !hidden.has(path)) ?? [],
  };
  if (confinement && profile?.paths["/"] === "write" && profile.paths["."] === undefined) {
    // The working folder is then writable as a part of the disk, and its `.git` and `.codex` with it.
    confinement.protected = [...read, ...protect];
    delete confinement.git;
  }

  const isHidden = (path: string): boolean => !canRead(confinement ?? { hidden: deny }, path) || hidden.has(path);
  const mayOpen = (path: string): boolean =>
    confinement !== null && isCredential(confinement, path) && !hidden.has(path);
  const folder = realPath(cwd);
  const isBesideWork = (path: string): boolean => !isWithin(path, folder);
  const namedDenials = deny.filter((path) => path !== "/");
  const isDenied = (path: string): boolean => hidden.has(path) || coveredLength(namedDenials, guardedPath(path)) > 0;
  if (confinement && !sources.isPreview) recordWriteAccess(confinement, sources.codexHome);
  let applied = hidden.paths.length;
  return {
    confinement: confinement ? protectLinkedSettings(confinement, sources.codexHome) : outside,
    place: { codexHome: sources.codexHome, env: sources.env },
    outside,
    deniedPaths: [...hidden.paths, ...deny.filter(isBesideWork)],
    hasDenials:
      [hidden.paths, denials, ignoring].some((each) => each.length > 0) ||
      others.toolRules.some(({ kind, decision }) => kind === "read" && decision === "deny"),
    hiddenPaths: [...new Set([...hidden.paths, ...(base?.hidden ?? deny).filter(isBesideWork)])],
    isHidden,
    mayOpen,
    hidesInstructions: (path) => isHidden(path) && (!path.endsWith(".md") || isDenied(path) || mayOpen(path)),
    rules,
    toolRules: [...others.toolRules, ...(sources.roleRules ?? [])],
    findDeniedWrites: others.findDeniedWrites,
    hideNewMatches() {
      if (!confinement) return required.searchAgain();
      hidden.searchAgain();
      confinement.hidden.push(...hidden.paths.slice(applied));
      applied = hidden.paths.length;
    },
    isLocked,
    rulesLiftSandbox: !isLocked && mayLeaveSandbox(loaded.requirements),
  };
}
