// A thread's sandbox and permission profile, as a rollout holds them.
import { type Infer, isRecord, lazy, SandboxMode, SandboxPolicy } from "@codex/protocol";
import * as z from "zod";

const StoredProfile = lazy(() =>
  z.object({
    id: z.string(),
    extends: z.string().nullable(),
    mode: SandboxMode(),
    network: z.boolean(),
    hosts: z.record(z.string(), z.enum(["allow", "deny"])),
    paths: z.record(z.string(), z.enum(["read", "write", "deny", "protect"])),
  }),
);

export interface StoredPermissions {
  sandbox: SandboxPolicy;
  profile: Infer<typeof StoredProfile> | null;
}

const SANDBOX_TYPES = new Map<unknown, SandboxPolicy["type"]>([
  ["danger-full-access", "dangerFullAccess"],
  ["read-only", "readOnly"],
  ["external-sandbox", "externalSandbox"],
  ["workspace-write", "workspaceWrite"],
]);

function storeSandbox(policy: SandboxPolicy): object {
  switch (policy.type) {
    case "dangerFullAccess":
      return { type: "danger-full-access" };
    case "readOnly":
      return { type: "read-only", network_access: policy.networkAccess };
    case "externalSandbox":
      return { type: "external-sandbox", network_access: policy.networkAccess };
    case "workspaceWrite":
      return {
        type: "workspace-write",
        writable_roots: policy.writableRoots,
        network_access: policy.networkAccess,
        exclude_tmpdir_env_var: policy.excludeTmpdirEnvVar,
        exclude_slash_tmp: policy.excludeSlashTmp,
      };
  }
}

function restoreSandbox(stored: unknown): SandboxPolicy | undefined {
  if (!isRecord(stored)) return undefined;
  return SandboxPolicy().safeParse({
    // Older rollouts call it `mode`.
    type: SANDBOX_TYPES.get(stored.type ?? stored.mode),
    writableRoots: stored.writable_roots,
    networkAccess: stored.network_access,
    excludeTmpdirEnvVar: stored.exclude_tmpdir_env_var,
    excludeSlashTmp: stored.exclude_slash_tmp,
  }).data;
}

/** The fields of a line that holds them. */
export function storePermissions({ sandbox, profile }: StoredPermissions): Record<string, unknown> {
  return { sandbox_policy: storeSandbox(sandbox), codex_agent_profile: profile ?? undefined };
}

/** Undefined if the line names no sandbox that is known here. */
export function restorePermissions(payload: Record<string, unknown>): StoredPermissions | undefined {
  const sandbox = restoreSandbox(payload.sandbox_policy);
  if (!sandbox) return undefined;
  const profile = payload.codex_agent_profile ? StoredProfile().safeParse(payload.codex_agent_profile).data : null;
  return { sandbox, profile: profile ?? null };
}
