// Works out, for one turn or command, all that limits it.
import { resolve } from "node:path";
import { findProject, type LoadedConfig } from "@codex/config";
import type { Bounds } from "@codex/policy";
import type { Confinement } from "@codex/protocol";
import { canRead, type Place, realPath, resolveConfinement } from "@codex/sandboxing";
import { allowedDomains } from "./allowed-domains.ts";
import { HiddenFiles } from "./hidden-files.ts";
import { mayLeaveSandbox, type Permissions } from "./permissions.ts";
import type { PathAccess, PermissionProfile } from "./profiles.ts";
import { loadRules } from "./rule-files.ts";

export interface Guard extends Omit<Bounds, "approvalPolicy"> {
  /** What a call runs in once it may leave the sandbox. Null, unless an administrator hides files. */
  outside: Confinement | null;
  /** What the user and the administrator hide, as it exists now. */
  hiddenPaths: string[];
}

export interface GuardSources extends Permissions, Omit<Place, "allowedDomains"> {
  loaded: LoadedConfig;
  ignoreRules?: boolean | undefined;
  hiddenFromParent?: string[] | undefined;
  /** For a plan or a review, which nothing may widen. */
  isLocked?: boolean;
}

function pathsWith(access: PathAccess, profile: PermissionProfile | null, cwd: string): string[] {
  // The mode already speaks for the working folder, and all can be read.
  const entries = Object.entries(profile?.paths ?? {}).filter(([path]) => access === "deny" || path !== ".");
  return entries.filter(([, each]) => each === access).map(([path]) => resolve(cwd, path));
}

export function resolveGuard(sources: GuardSources): Guard {
  const { sandbox, profile, cwd, loaded, isLocked = false } = sources;
  const rules = loadRules(sources.codexHome, loaded, sources.ignoreRules);
  const hidden = new HiddenFiles();
  for (const path of loaded.requirements.permissions?.filesystem.deny_read ?? []) hidden.add(path);
  const required = [...hidden.paths];
  const outside = required.length > 0 ? { writable: ["/"], protected: [], hidden: required, network: true } : null;
  for (const path of pathsWith("deny", profile, cwd)) hidden.add(path);
  hidden.paths.push(...(sources.hiddenFromParent ?? []).filter((path) => !hidden.paths.includes(path)));
  const ignoreFiles = findProject(cwd).folders.flatMap((folder) => hidden.addIgnoreFile(folder) ?? []);

  const writable = isLocked ? [] : pathsWith("write", profile, cwd);
  const policy =
    sandbox.type === "workspaceWrite"
      ? { ...sandbox, writableRoots: [...sandbox.writableRoots, ...writable] }
      : sandbox;
  const base = resolveConfinement(policy, { ...sources, allowedDomains: allowedDomains(sources, rules) });
  const extra = sandbox.type === "readOnly" ? writable.map(realPath) : [];
  const readOnly = [
    ...pathsWith("read", profile, cwd),
    ...ignoreFiles,
    ...(extra.length > 0 ? [sources.codexHome] : []),
  ];
  const confinement = base && {
    ...base,
    writable: [...base.writable, ...extra],
    protected: [...base.protected, ...readOnly.filter((path) => path !== "/").map(realPath)],
    hidden: [...base.hidden, ...hidden.paths],
  };
  return {
    confinement: confinement ?? outside,
    outside,
    hiddenPaths: hidden.paths,
    isHidden: (path) => (base !== null && !canRead(base, path)) || hidden.has(path),
    rules,
    isLocked,
    rulesLiftSandbox: !isLocked && mayLeaveSandbox(loaded.requirements),
  };
}
