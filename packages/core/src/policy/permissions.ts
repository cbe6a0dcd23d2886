// Which sandbox and approval policy a thread gets, within what an administrator allows.
import type { Config, LoadedConfig, Requirements } from "@codex/config";
import { type AskForApproval, type SandboxMode, type SandboxPolicy, UserError } from "@codex/protocol";
import { type PermissionProfile, profileWarnings, resolveProfile, startsFromWorkspace } from "./profiles.ts";

export interface Permissions {
  sandbox: SandboxPolicy;
  profile: PermissionProfile | null;
}

/** A mode, a whole policy or a profile's id. With none, the config decides. */
export interface RequestedPermissions {
  sandbox?: SandboxMode | null;
  sandboxPolicy?: SandboxPolicy | null;
  permissions?: string | null;
}

const MODES = {
  readOnly: "read-only",
  workspaceWrite: "workspace-write",
  dangerFullAccess: "danger-full-access",
  externalSandbox: "external-sandbox",
} as const;

function policyOf(mode: SandboxMode, options: Config["sandbox_workspace_write"] = {}): SandboxPolicy {
  if (mode === "danger-full-access") return { type: "dangerFullAccess" };
  if (mode === "read-only") return { type: "readOnly", networkAccess: false };
  return {
    type: "workspaceWrite",
    writableRoots: options.writable_roots ?? [],
    networkAccess: options.network_access ?? false,
    excludeTmpdirEnvVar: options.exclude_tmpdir_env_var ?? false,
    excludeSlashTmp: options.exclude_slash_tmp ?? false,
  };
}

function asPermissions(requested: RequestedPermissions, config: Config): Permissions | null {
  const { sandbox: mode, sandboxPolicy, permissions: id } = requested;
  if (id != null && (mode ?? sandboxPolicy)) throw new UserError("Choose a sandbox or a permission profile, not both.");
  if (sandboxPolicy) return { sandbox: sandboxPolicy, profile: null };
  if (mode) return { sandbox: policyOf(mode, config.sandbox_workspace_write), profile: null };
  if (id == null) return null;
  const profile = resolveProfile(id, config);
  // Any other profile writes in a temporary folder only if it lists the folder.
  const lacksTemporary = !startsFromWorkspace(id, config);
  const sandbox = policyOf(profile.mode, { exclude_slash_tmp: lacksTemporary, exclude_tmpdir_env_var: lacksTemporary });
  return {
    profile,
    sandbox:
      "networkAccess" in sandbox && profile.network ? ({ ...sandbox, networkAccess: true } as SandboxPolicy) : sandbox,
  };
}

/** Null if the requirements allow it. */
export function objection({ sandbox, profile }: Permissions, requirements: Requirements): string | null {
  const { file, allowed_sandbox_modes: modes, allowed_permission_profiles: profiles } = requirements;
  const writesElsewhere = sandbox.type === "readOnly" && Object.values(profile?.paths ?? {}).includes("write");
  const mode = writesElsewhere ? "workspace-write" : MODES[sandbox.type];
  if (modes && !modes.includes(mode)) return `${file} allows only the sandbox ${modes.join(" or ")}, not ${mode}.`;
  const id = profile?.id ?? `:${mode.replace("-write", "")}`;
  return profiles && profiles[id] !== true ? `${file} does not allow the permission profile ${id}.` : null;
}

export function isProfileAllowed(id: string, { config, requirements }: LoadedConfig): boolean {
  try {
    return askedPermissions({ permissions: id }, { config, requirements }) !== null;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}

export function mayLeaveSandbox(requirements: Requirements): boolean {
  return objection({ sandbox: { type: "dangerFullAccess" }, profile: null }, requirements) === null;
}

/** Null if `requested` asks for nothing. What the requirements forbid is an error. */
function askedPermissions(
  requested: RequestedPermissions,
  { config, requirements }: Pick<LoadedConfig, "config" | "requirements">,
): Permissions | null {
  const asked = asPermissions(requested, config);
  const refusal = asked && objection(asked, requirements);
  if (refusal) throw new UserError(refusal);
  return asked;
}

/** A policy of the same type only adjusts the sandbox, as `--add-dir` does, so the profile and what it hides stay. */
export function changedPermissions(
  current: Permissions,
  requested: RequestedPermissions,
  loaded: LoadedConfig,
): Permissions {
  const { sandbox, profile } = askedPermissions(requested, loaded) ?? current;
  return { sandbox, profile: requested.sandboxPolicy?.type === current.sandbox.type ? current.profile : profile };
}

/** What `requested` asks for, or else the config's choice. One that is forbidden gives way, with a warning in `loaded`. */
export function choosePermissions(requested: RequestedPermissions, loaded: LoadedConfig): Permissions {
  const permissions = firstAllowed(requested, loaded);
  const warnings = permissions.profile ? profileWarnings(permissions.profile.id, loaded.config) : [];
  loaded.warnings.push(...warnings.filter((warning) => !loaded.warnings.includes(warning)));
  return permissions;
}

function firstAllowed(requested: RequestedPermissions, loaded: LoadedConfig): Permissions {
  const { config, requirements, layers, trust } = loaded;
  const asked = askedPermissions(requested, loaded);
  if (asked) return asked;
  const chooser = layers.findLast((layer) => layer.config.default_permissions ?? layer.config.sandbox_mode)?.config;
  const usual = chooser?.sandbox_mode ?? (trust === "trusted" ? "workspace-write" : "read-only");
  const candidates: RequestedPermissions[] = [
    chooser?.default_permissions ? { permissions: chooser.default_permissions } : { sandbox: usual },
    { sandbox: trust === "trusted" ? "workspace-write" : "read-only" },
    { sandbox: "read-only" },
    ...Object.keys(requirements.allowed_permission_profiles ?? {}).map((permissions) => ({ permissions })),
    { sandbox: "workspace-write" },
  ];
  let firstRefusal: string | null = null;
  for (const each of candidates) {
    const permissions = asPermissions(each, config);
    const refusal = permissions && objection(permissions, requirements);
    firstRefusal ??= refusal;
    if (!permissions || refusal) continue;
    if (firstRefusal && chooser) loaded.warnings.push(`${firstRefusal} Using ${each.sandbox ?? each.permissions}.`);
    return permissions;
  }
  throw new UserError(`${firstRefusal} Choose what it allows.`);
}

/** `on-failure` is an older name of `on-request`, and clients no longer know it. */
export function currentName<Policy>(policy: Policy): Policy | "on-request" {
  return policy === "on-failure" ? "on-request" : policy;
}

/** Null if the requirements allow it. */
export function approvalObjection(policy: AskForApproval, requirements: Requirements): string | null {
  const { file, allowed_approval_policies: allowed } = requirements;
  const name = typeof policy === "string" ? policy : "granular";
  if (!allowed || allowed.map(currentName).includes(currentName(name))) return null;
  return `${file} allows only the approval policy ${allowed.join(" or ")}, not ${name}.`;
}

/** A forbidden policy gives way, with a warning, so that `exec` still runs: what would be asked is then declined. */
export function chooseApprovalPolicy(requested: AskForApproval | undefined, loaded: LoadedConfig): AskForApproval {
  const refusal = approvalObjection(requested ?? "on-request", loaded.requirements);
  if (!refusal) return currentName(requested ?? "on-request");
  const allowed = loaded.requirements.allowed_approval_policies?.find((name) => name !== "granular") ?? "always";
  if (requested) loaded.warnings.push(`${refusal} Using ${allowed}.`);
  return currentName(allowed);
}
