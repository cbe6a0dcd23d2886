// The sandbox of a resumed thread: no wider than its stored one, and no wider than the present config's.
import type { Config, LoadedConfig } from "@codex/config";
import type { SandboxPolicy } from "@codex/protocol";
import { choosePermissions, objection, type Permissions, type RequestedPermissions } from "./permissions.ts";
import { BUILT_IN_PROFILES, type PermissionProfile } from "./profiles.ts";

type RestrictedPolicy = Extract<SandboxPolicy, { type: "readOnly" | "workspaceWrite" }>;

function confines(sandbox: SandboxPolicy): sandbox is RestrictedPolicy {
  return sandbox.type === "readOnly" || sandbox.type === "workspaceWrite";
}

function commonSandbox(first: RestrictedPolicy, second: RestrictedPolicy): RestrictedPolicy {
  const networkAccess = first.networkAccess && second.networkAccess;
  if (first.type === "readOnly" || second.type === "readOnly") return { type: "readOnly", networkAccess };
  return {
    type: "workspaceWrite",
    writableRoots: first.writableRoots.filter((root) => second.writableRoots.includes(root)),
    networkAccess,
    excludeTmpdirEnvVar: first.excludeTmpdirEnvVar || second.excludeTmpdirEnvVar,
    excludeSlashTmp: first.excludeSlashTmp || second.excludeSlashTmp,
  };
}

/** What either profile hides or protects. Neither's writable paths are kept, and a path stays open only if both open it. */
function limitsOf(profiles: (PermissionProfile | null)[]): PermissionProfile["paths"] {
  const entries = profiles.flatMap((profile) => Object.entries(profile?.paths ?? {}));
  const withAccess = (wanted: string): typeof entries => entries.filter(([, access]) => access === wanted);
  const isOpenInAll = (path: string): boolean =>
    profiles.every((profile) => ["read", "write"].includes(profile?.paths[path] ?? ""));
  const readOnly = [...withAccess("protect"), ...withAccess("read")].map(
    ([path]) => [path, isOpenInAll(path) ? "read" : "protect"] as const,
  );
  return Object.fromEntries([...readOnly, ...withAccess("deny")]);
}

function isCustom(profile: PermissionProfile | null): profile is PermissionProfile {
  return profile !== null && !BUILT_IN_PROFILES.some(({ id }) => id === profile.id);
}

function grantsMore(profile: PermissionProfile | null): boolean {
  const writes = Object.entries(profile?.paths ?? {}).some(([path, access]) => path !== "." && access === "write");
  return writes || (profile?.network ?? false);
}

/** What both allow. Where two profiles differ, that is their common mode with the limits of both, and no network. */
export function commonPermissions(stored: Permissions, configured: Permissions): Permissions {
  if (!confines(stored.sandbox)) return configured;
  if (!confines(configured.sandbox)) return stored;
  const sandbox = commonSandbox(stored.sandbox, configured.sandbox);
  if (!stored.profile && !configured.profile) return { sandbox, profile: null };
  if (isCustom(configured.profile) && configured.profile.id === stored.profile?.id)
    return { sandbox, profile: configured.profile };

  const isReadOnly = sandbox.type === "readOnly";
  const fitsWhole = stored.sandbox.type === sandbox.type && !grantsMore(stored.profile);
  const named = fitsWhole ? stored.profile : null;
  const profile: PermissionProfile = {
    id: named?.id ?? (isReadOnly ? ":read-only" : ":workspace"),
    extends: named?.extends ?? null,
    mode: isReadOnly ? "read-only" : "workspace-write",
    network: false,
    hosts: {},
    paths: limitsOf([stored.profile, configured.profile]),
  };
  return { sandbox: { ...sandbox, networkAccess: false }, profile };
}

export function choosesSandbox(requested: RequestedPermissions, chosen: Config): boolean {
  return (requested.sandbox ?? requested.permissions ?? chosen.sandbox_mode ?? chosen.default_permissions) != null;
}

/** Applies the `sandbox_workspace_write` table of `chosen`. Other modes and named profiles stay as they are. */
export function withChosenOptions(current: Permissions, chosen: Config, loaded: LoadedConfig): Permissions {
  const applies = chosen.sandbox_workspace_write && current.sandbox.type === "workspaceWrite" && !current.profile;
  return applies ? choosePermissions({ sandbox: "workspace-write" }, loaded) : current;
}

/** `chosen` is the part of the config that is meant for this run. A sandbox that it or `requested` names is taken as it is. */
export function keptPermissions(
  stored: Permissions | undefined,
  requested: RequestedPermissions,
  chosen: Config,
  loaded: LoadedConfig,
): Permissions {
  const configured = choosePermissions(requested, loaded);
  if (!stored || choosesSandbox(requested, chosen)) return configured;
  const common = commonPermissions(stored, configured);
  const refusal = objection(common, loaded.requirements);
  if (refusal) {
    loaded.warnings.push(`${refusal} The thread goes on in the configured sandbox.`);
    return configured;
  }
  if (isCustom(stored.profile) && common.profile?.id !== stored.profile.id) {
    loaded.warnings.push(
      `The permission profile ${stored.profile.id} allows more than the config does, so the thread keeps only its limits. Choose it again to have all of it.`,
    );
  }
  return withChosenOptions(common, chosen, loaded);
}
