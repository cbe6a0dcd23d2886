// How a thread's permissions would narrow if they followed a config that has become stricter.
import { isDeepStrictEqual } from "node:util";
import type { LoadedConfig } from "@codex/config";
import type { AskForApproval } from "@codex/protocol";
import { commonPermissions } from "./kept-permissions.ts";
import { chooseApprovalPolicy, choosePermissions, type Permissions } from "./permissions.ts";
import { type ThreadPermissions, withPreset } from "./presets.ts";

export interface ConfiguredPermissions extends Permissions {
  approvalPolicy: AskForApproval;
  /** `allowed_domains`. */
  hosts: string[] | undefined;
}

export interface Narrowing {
  /** Phrases for the user. */
  changes: string[];
  narrowed: ConfiguredPermissions;
}

/** From the policy that asks least to the one that asks most. A granular one stands with `on-request`. */
const ASKING = {
  never: "never asking",
  "on-request": "asking when more than the sandbox is needed",
  untrusted: "asking unless a command is known to be safe",
  always: "asking for all but reads",
};

function askingName(policy: AskForApproval): keyof typeof ASKING {
  return policy === "never" || policy === "untrusted" || policy === "always" ? policy : "on-request";
}

function asksMore(policy: AskForApproval, than: AskForApproval): boolean {
  const order = Object.keys(ASKING);
  return order.indexOf(askingName(policy)) > order.indexOf(askingName(than));
}

/** Null if `limit` takes nothing from `permissions`. */
function narrowedSandbox(permissions: Permissions, limit: Permissions): Permissions | null {
  const keeps = (other: Permissions): boolean =>
    isDeepStrictEqual([other.sandbox, other.profile], [permissions.sandbox, permissions.profile]);
  const common = commonPermissions(permissions, limit);
  return keeps(limit) || keeps(common) ? null : { sandbox: common.sandbox, profile: common.profile };
}

/** Undefined where every host can be reached. */
function reachedHosts({ sandbox, hosts }: ConfiguredPermissions): string[] | undefined {
  if (sandbox.type === "workspaceWrite") return hosts ?? (sandbox.networkAccess ? undefined : []);
  return sandbox.type === "readOnly" ? [] : undefined;
}

function reachesMore(permissions: ConfiguredPermissions, limit: ConfiguredPermissions): boolean {
  const [reached, allowed] = [reachedHosts(permissions), reachedHosts(limit)];
  if (!allowed || isDeepStrictEqual(permissions.hosts, limit.hosts)) return false;
  return reached?.some((host) => !allowed.includes(host)) ?? true;
}

function sandboxChange({ sandbox: old }: Permissions, { sandbox, profile }: Permissions): string {
  if (sandbox.type !== old.type) return sandbox.type === "readOnly" ? "a read-only sandbox" : "a workspace sandbox";
  if (profile) return "the limits of its permission profile";
  const losesNetwork =
    "networkAccess" in old && old.networkAccess !== ("networkAccess" in sandbox && sandbox.networkAccess);
  return losesNetwork ? "no network" : "fewer folders to write";
}

/** What a new thread would get, with the folders that were added to this one. */
export function configuredPermissions(config: LoadedConfig, { addDirs }: ThreadPermissions): ConfiguredPermissions {
  // Choosing may add warnings, which the thread has had already.
  const loaded = { ...config, warnings: [] };
  const approvalPolicy = chooseApprovalPolicy(loaded.config.approval_policy, loaded);
  const { sandbox, profile } = withPreset({ ...choosePermissions({}, loaded), approvalPolicy }, { addDirs }, loaded);
  return { sandbox, profile, approvalPolicy, hosts: loaded.config.sandbox_workspace_write?.allowed_domains };
}

/** Only what is stricter `now` than `before` counts, so that a choice made for the thread alone is not questioned. */
export function narrowing(
  thread: ConfiguredPermissions,
  before: ConfiguredPermissions,
  now: ConfiguredPermissions,
): Narrowing {
  const sandbox = narrowedSandbox(before, now) && narrowedSandbox(thread, now);
  const asks =
    asksMore(now.approvalPolicy, before.approvalPolicy) && asksMore(now.approvalPolicy, thread.approvalPolicy);
  const narrowed = { ...thread, ...sandbox, ...(asks && { approvalPolicy: now.approvalPolicy }) };
  const losesHosts = narrowed.sandbox.type === "workspaceWrite" && reachesMore(before, now) && reachesMore(thread, now);
  if (losesHosts) narrowed.hosts = now.hosts?.filter((host) => reachedHosts(thread)?.includes(host) ?? true);
  const changes = [
    sandbox && sandboxChange(thread, sandbox),
    losesHosts && "fewer hosts",
    asks && ASKING[askingName(now.approvalPolicy)],
  ];
  return { changes: changes.filter((change) => typeof change === "string"), narrowed };
}
