// The settings that a thread keeps when it is resumed.
import { AskForApproval, DynamicToolSpec, lazy, type SandboxPolicy } from "@codex/protocol";
import * as z from "zod";
import type { RolloutRecord } from "./lines.ts";

export interface TurnContext {
  cwd: string;
  model: string;
  modelProvider: string;
  effort: string | null;
  summary: string | null;
  approvalPolicy: AskForApproval;
  sandbox: SandboxPolicy;
}

/** What a client gave when it opened the thread, and which the config cannot give again. */
export interface ClientSettings {
  baseInstructions?: string | null;
  developerInstructions?: string | null;
  dynamicTools?: DynamicToolSpec[] | null;
}

/** The sandbox is not among them: a resumed thread gets the one that holds now. */
export type StoredSettings = Partial<Omit<TurnContext, "sandbox" | "summary">> & ClientSettings;

/** A line type of our own. Codex CLI skips it. */
const CLIENT_SETTINGS = "codex_agent_settings";

const StoredTurnContext = lazy(() => {
  const text = z.string().optional().catch(undefined);
  const approvalPolicy = AskForApproval().optional().catch(undefined);
  return z.object({ cwd: text, model: text, model_provider_id: text, effort: text, approval_policy: approvalPolicy });
});

const StoredClientSettings = lazy(() =>
  z.object({
    version: z.literal(1),
    baseInstructions: z.string().nullish(),
    developerInstructions: z.string().nullish(),
    dynamicTools: z.array(DynamicToolSpec()).nullish(),
  }),
);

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

export function turnContextRecord(turnId: string, context: TurnContext): RolloutRecord {
  const payload = {
    turn_id: turnId,
    cwd: context.cwd,
    // Codex CLI cannot read a line that says `always`, so it is given the nearest that it has.
    approval_policy: context.approvalPolicy === "always" ? "untrusted" : context.approvalPolicy,
    always_ask: context.approvalPolicy === "always" || undefined,
    sandbox_policy: storeSandbox(context.sandbox),
    model: context.model,
    model_provider_id: context.modelProvider,
    effort: context.effort ?? undefined,
    summary: context.summary ?? "none",
  };
  return { type: "turn_context", payload };
}

export function clientSettingsRecord(settings: ClientSettings): RolloutRecord {
  return { type: CLIENT_SETTINGS, payload: { version: 1, ...settings } };
}

/** `settings` after this record. */
export function readSettings(settings: StoredSettings, { type, payload }: RolloutRecord): StoredSettings {
  if (type === CLIENT_SETTINGS) {
    const { version: _version, ...stored } = StoredClientSettings().safeParse(payload).data ?? {};
    return { ...settings, ...stored };
  }
  if (type !== "turn_context") return settings;
  const stored = StoredTurnContext().parse(payload);
  return {
    ...settings,
    cwd: stored.cwd ?? settings.cwd,
    model: stored.model ?? settings.model,
    modelProvider: stored.model_provider_id ?? settings.modelProvider,
    effort: stored.effort ?? null,
    approvalPolicy: payload.always_ask === true ? "always" : (stored.approval_policy ?? settings.approvalPolicy),
  };
}
