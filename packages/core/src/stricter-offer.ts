// A thread keeps the permissions that it was opened with. When the config becomes stricter, the user is asked.
import { loadConfig } from "@codex/config";
import { UserError } from "@codex/protocol";
import {
  type ConfiguredPermissions,
  configuredPermissions,
  type Narrowing,
  narrowing,
} from "./policy/stricter-permissions.ts";
import type { Services } from "./services.ts";
import type { CodexThread } from "./thread.ts";

async function offerFor(
  thread: CodexThread,
  { codexHome, env, flags }: Services,
): Promise<Narrowing & { now: ConfiguredPermissions }> {
  const current = await loadConfig({
    codexHome,
    env,
    flags,
    cwd: thread.settings.cwd,
    overrides: thread.setup.overrides,
  });
  const { loaded, settings, answeredPermissions, storedPolicy } = thread.setup;
  const now = configuredPermissions(current, settings);
  const opened = configuredPermissions(loaded, settings);
  if (storedPolicy && current.config.approval_policy) opened.approvalPolicy = storedPolicy;
  const { sandbox, profile, attendedPolicy, approvalPolicy } = settings;
  const own = { sandbox, profile, approvalPolicy: attendedPolicy ?? approvalPolicy, hosts: opened.hosts };
  return { ...narrowing(own, answeredPermissions ?? opened, now), now };
}

/** Phrases for what the thread would lose. A config that is broken offers nothing. */
export async function stricterPermissions(thread: CodexThread, services: Services): Promise<string[]> {
  try {
    return thread.summary.meta.parent ? [] : (await offerFor(thread, services)).changes;
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

export async function answerStricterPermissions(
  thread: CodexThread,
  accept: boolean,
  services: Services,
): Promise<void> {
  const { narrowed, now } = await offerFor(thread, services);
  const setup = { ...thread.setup, answeredPermissions: now };
  if (!accept) return thread.reconfigure(setup);
  const { sandbox, profile, approvalPolicy, hosts } = narrowed;
  const { loaded, settings } = setup;
  // The workspace preset reads this table again, and must not bring back what is given up here.
  const workspace = {
    ...loaded.config.sandbox_workspace_write,
    ...(now.sandbox.type === "workspaceWrite" &&
      !now.profile && { network_access: now.sandbox.networkAccess, writable_roots: now.sandbox.writableRoots }),
    allowed_domains: hosts,
  };
  thread.reconfigure({
    ...setup,
    loaded: { ...loaded, config: { ...loaded.config, sandbox_workspace_write: workspace } },
    settings: {
      ...settings,
      sandbox,
      profile,
      [settings.attendedPolicy ? "attendedPolicy" : "approvalPolicy"]: approvalPolicy,
    },
  });
}
