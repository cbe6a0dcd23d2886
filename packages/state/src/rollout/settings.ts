// The settings that a thread keeps when it is resumed.
import {
  AskForApproval,
  CollaborationMode,
  DynamicToolSpec,
  isRecord,
  lazy,
  Personality,
  ReasoningSummary,
} from "@codex/protocol";
import * as z from "zod";
import type { RolloutRecord } from "./lines.ts";
import { restorePermissions, type StoredPermissions, storePermissions } from "./stored-permissions.ts";

export interface TurnContext {
  cwd: string;
  model: string;
  modelProvider: string;
  effort: string | null;
  summary: ReasoningSummary | null;
  serviceTier: string | null;
  personality: Personality | null;
  mode: CollaborationMode["mode"];
  modeInstructions: string | null;
  approvalPolicy: AskForApproval;
  /** Anyone who can write the file can change them, so they may only narrow what the config gives. */
  permissions: StoredPermissions;
}

/** What a client gave when it opened the thread, and which the config cannot give again. */
export interface ClientSettings {
  baseInstructions?: string | null;
  developerInstructions?: string | null;
  dynamicTools?: DynamicToolSpec[] | null;
}

export type StoredSettings = Partial<TurnContext> & ClientSettings;

/** Line types of our own. Codex CLI skips them. */
const CLIENT_SETTINGS = "codex_agent_settings";
const CHANGED_SETTINGS = "codex_agent_changed_settings";

const StoredTurnContext = lazy(() => {
  const text = z.string().optional().catch(undefined);
  return z.object({
    cwd: text,
    model: text,
    model_provider_id: text,
    effort: text,
    personality: Personality().optional().catch(undefined),
    collaboration_mode: CollaborationMode().optional().catch(undefined),
    approval_policy: AskForApproval().optional().catch(undefined),
  });
});

/** Codex CLI keeps these in an event, and not with each turn. */
const StoredRequestOptions = lazy(() =>
  z.object({
    service_tier: z.string().nullish().catch(undefined),
    reasoning_summary: ReasoningSummary().nullish().catch(undefined),
  }),
);

const StoredClientSettings = lazy(() =>
  z.object({
    version: z.literal(1),
    baseInstructions: z.string().nullish(),
    developerInstructions: z.string().nullish(),
    dynamicTools: z.array(DynamicToolSpec()).nullish(),
  }),
);

function contextFields(context: TurnContext): Record<string, unknown> {
  const { model, effort, mode, modeInstructions } = context;
  return {
    cwd: context.cwd,
    // Codex CLI cannot read a line that says `always`, so it is given the nearest that it has.
    approval_policy: context.approvalPolicy === "always" ? "untrusted" : context.approvalPolicy,
    always_ask: context.approvalPolicy === "always" || undefined,
    ...storePermissions(context.permissions),
    model,
    model_provider_id: context.modelProvider,
    effort: effort ?? undefined,
    // Codex CLI requires `summary`, in which no choice and the choice of none look alike.
    summary: context.summary ?? "none",
    reasoning_summary: context.summary,
    service_tier: context.serviceTier,
    personality: context.personality ?? undefined,
    collaboration_mode: {
      mode,
      settings: { model, reasoning_effort: effort, developer_instructions: modeInstructions },
    },
  };
}

export function turnContextRecord(turnId: string, context: TurnContext): RolloutRecord {
  return { type: "turn_context", payload: { turn_id: turnId, ...contextFields(context) } };
}

/** For a change that no turn may follow. */
export function changedSettingsRecord(context: TurnContext): RolloutRecord {
  return { type: CHANGED_SETTINGS, payload: { version: 1, ...contextFields(context) } };
}

export function clientSettingsRecord(settings: ClientSettings): RolloutRecord {
  return { type: CLIENT_SETTINGS, payload: { version: 1, ...settings } };
}

function withRequestOptions(settings: StoredSettings, fields: Record<string, unknown>): StoredSettings {
  const { service_tier: serviceTier = settings.serviceTier, reasoning_summary: summary = settings.summary } =
    StoredRequestOptions().parse(fields);
  return { ...settings, serviceTier, summary };
}

function withContext(settings: StoredSettings, payload: Record<string, unknown>): StoredSettings {
  const stored = StoredTurnContext().parse(payload);
  return {
    ...withRequestOptions(settings, payload),
    cwd: stored.cwd ?? settings.cwd,
    model: stored.model ?? settings.model,
    modelProvider: stored.model_provider_id ?? settings.modelProvider,
    effort: stored.effort ?? null,
    personality: stored.personality ?? null,
    mode: stored.collaboration_mode?.mode ?? "default",
    modeInstructions: stored.collaboration_mode?.settings.developer_instructions ?? null,
    approvalPolicy: payload.always_ask === true ? "always" : (stored.approval_policy ?? settings.approvalPolicy),
    permissions: restorePermissions(payload) ?? settings.permissions,
  };
}

/** `settings` after this record. */
export function readSettings(settings: StoredSettings, { type, payload }: RolloutRecord): StoredSettings {
  if (type === CLIENT_SETTINGS) {
    const { version: _version, ...stored } = StoredClientSettings().safeParse(payload).data ?? {};
    return { ...settings, ...stored };
  }
  if (type === "turn_context" || (type === CHANGED_SETTINGS && payload.version === 1))
    return withContext(settings, payload);
  if (payload.type === "thread_settings_applied" && isRecord(payload.thread_settings))
    return withRequestOptions(settings, { service_tier: null, reasoning_summary: null, ...payload.thread_settings });
  return settings;
}
