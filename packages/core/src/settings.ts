// A thread's settings: from the client, else from the stored thread, else from the config.
import { statSync } from "node:fs";
import type { LoadedConfig } from "@codex/config";
import { resolvePath } from "@codex/host";
import {
  chooseModel,
  isLocalProvider,
  type ModelChoice,
  type Provider,
  readModelName,
  type ProviderEnvironment,
} from "@codex/models";
import {
  fileErrorReason,
  type Personality,
  type ReasoningSummary,
  type ThreadOptions,
  type ThreadSettingsView,
  type TurnOverrides,
  UserError,
} from "@codex/protocol";
import type { StoredSettings, TurnContext } from "@codex/state";
import { keptPermissions } from "./policy/kept-permissions.ts";
import {
  approvalObjection,
  changedPermissions,
  chooseApprovalPolicy,
  currentName,
  type Permissions,
} from "./policy/permissions.ts";
import { type ThreadPermissions, withPreset } from "./policy/presets.ts";

export interface ThreadSettings extends ThreadPermissions {
  cwd: string;
  provider: Provider;
  model: string;
  /** The user chose the model or the provider for this thread, and did not leave it to the config. */
  isModelNamed?: boolean;
  effort: string | null;
  summary: ReasoningSummary | null;
  personality: Personality | null;
  mode: "plan" | "default";
  /** The client's own instructions for the mode. */
  modeInstructions: string | null;
  serviceTier: string | null;
  /** Set for a plan or a review, which no rule or profile may widen. */
  isLocked?: boolean;
}

/** The name for "no tier". Unlike a missing value, it also overrides the config's tier. */
const NO_TIER = "default";

/** The tier as providers know it. */
function tierNamed(name: string | null | undefined): string | null {
  if (!name || name === NO_TIER) return null;
  return name === "fast" ? "priority" : name;
}

export function checkFolder(path: string): string {
  try {
    statSync(`${path}/.`);
    return path;
  } catch (error) {
    throw new UserError(`Cannot work in ${path}: ${fileErrorReason(error)}. Choose another folder.`);
  }
}

/** The config keys that `-c` or a profile sets. They are meant for this run, so they override what a thread stored. */
function chosenConfig({ layers, config }: LoadedConfig): LoadedConfig["config"] {
  const chosen = layers.filter(({ source }) => source.kind === "flags" || source.kind === "profile");
  return Object.fromEntries(Object.entries(config).filter(([key]) => chosen.some((layer) => key in layer.config)));
}

export interface SettingsSources {
  cwd: string;
  options: ThreadOptions;
  stored: StoredSettings;
  loaded: LoadedConfig;
}

function allowedModel(choice: ModelChoice, { requirements }: LoadedConfig): ModelChoice {
  const { file, allowed_model_providers: allowed } = requirements;
  if (!allowed || allowed.includes(choice.provider.id)) return choice;
  throw new UserError(
    `${file} does not allow the provider ${choice.provider.id}. It allows: ${allowed.join(", ") || "none"}.`,
  );
}

function resolveModel(
  { cwd, options, stored, loaded }: SettingsSources,
  environment: ProviderEnvironment,
): Promise<ModelChoice> {
  const { config } = loaded;
  const chosen = chosenConfig(loaded);
  const { model_provider: configuredProvider, model: configuredName } = config;
  const usual = options.modelProvider ?? chosen.model_provider ?? stored.modelProvider ?? configuredProvider;
  const asked = options.model ?? chosen.model;
  if (asked === undefined && stored.model !== undefined && usual === stored.modelProvider) {
    return chooseModel({ providerId: usual, model: stored.model, cwd }, config, environment);
  }
  // With `--oss`, ignore a model that was configured for a hosted provider.
  const isForAnother = usual !== undefined && isLocalProvider(usual) && !isLocalProvider(configuredProvider ?? "");
  const name = asked ?? (isForAnother ? undefined : configuredName);
  const named = name === undefined ? null : readModelName(name, usual, config, environment.env);
  // The config's model must not lead away from a provider that was asked for.
  const wanted = asked === undefined ? (options.modelProvider ?? chosen.model_provider) : undefined;
  if (wanted !== undefined && (named?.providerId ?? wanted) !== wanted)
    return chooseModel({ providerId: wanted, model: undefined, cwd }, config, environment);
  return chooseModel({ providerId: named?.providerId ?? usual, model: named?.model, cwd }, config, environment);
}

function resolveApproval(
  { options, stored, loaded }: SettingsSources,
  chosen: LoadedConfig["config"],
): Pick<ThreadSettings, "approvalPolicy" | "attendedPolicy"> {
  const requested =
    options.approvalPolicy ?? chosen.approval_policy ?? stored.approvalPolicy ?? loaded.config.approval_policy;
  const own = chooseApprovalPolicy(requested, loaded);
  if (!options.unattended) return { approvalPolicy: own, attendedPolicy: undefined };
  return { approvalPolicy: chooseApprovalPolicy("never", loaded), attendedPolicy: own };
}

export async function resolveSettings(
  sources: SettingsSources,
  environment: ProviderEnvironment,
): Promise<ThreadSettings> {
  const { cwd, options, stored, loaded } = sources;
  const { config } = loaded;
  const chosen = chosenConfig(loaded);
  const settings: ThreadSettings = {
    cwd,
    ...allowedModel(await resolveModel(sources, environment), loaded),
    isModelNamed: Boolean(options.model ?? options.modelProvider ?? chosen.model ?? chosen.model_provider),
    effort: chosen.model_reasoning_effort ?? stored.effort ?? config.model_reasoning_effort ?? null,
    summary: chosen.model_reasoning_summary ?? stored.summary ?? config.model_reasoning_summary ?? null,
    personality: options.personality ?? chosen.personality ?? stored.personality ?? config.personality ?? null,
    mode: stored.mode ?? "default",
    modeInstructions: stored.modeInstructions ?? null,
    serviceTier: tierNamed(options.serviceTier ?? chosen.service_tier ?? stored.serviceTier ?? config.service_tier),
    ...resolveApproval(sources, chosen),
    ...keptPermissions(stored.permissions, options, chosen, loaded),
  };
  return withPreset(settings, options, loaded);
}

/** The settings with another model, which may be an alias or name its provider. */
export async function withNamedModel(
  settings: ThreadSettings,
  { model: name, modelProvider }: Pick<TurnOverrides, "model" | "modelProvider">,
  loaded: LoadedConfig,
  environment: ProviderEnvironment,
): Promise<ThreadSettings> {
  const { config } = loaded;
  const currentId = settings.provider.id;
  if ((name ?? settings.model) === settings.model && (modelProvider ?? currentId) === currentId) return settings;
  const named =
    name && !modelProvider
      ? readModelName(name, currentId, config, environment.env)
      : { providerId: modelProvider, model: name };
  const requested = { providerId: named.providerId ?? currentId, model: named.model ?? undefined, cwd: settings.cwd };
  return {
    ...settings,
    ...allowedModel(await chooseModel(requested, config, environment), loaded),
    isModelNamed: true,
  };
}

export async function withOverrides(
  current: ThreadSettings,
  overrides: TurnOverrides,
  loaded: LoadedConfig,
  environment: ProviderEnvironment,
): Promise<ThreadSettings> {
  const refusal = overrides.approvalPolicy && approvalObjection(overrides.approvalPolicy, loaded.requirements);
  if (refusal) throw new UserError(refusal);
  const model = overrides.collaborationMode?.settings.model || overrides.model;
  const settings = await withNamedModel(current, { ...overrides, model }, loaded, environment);
  const { mode = settings.mode, settings: modeSettings } = overrides.collaborationMode ?? {};
  const changed: ThreadSettings = {
    ...settings,
    mode,
    modeInstructions: modeSettings ? (modeSettings.developer_instructions ?? null) : settings.modeInstructions,
    personality: overrides.personality ?? settings.personality,
    cwd: checkFolder(resolvePath(settings.cwd, overrides.cwd ?? "")),
    effort: modeSettings?.reasoning_effort ?? overrides.effort ?? settings.effort,
    summary: overrides.summary ?? settings.summary,
    // Here null is a choice: no tier.
    serviceTier: overrides.serviceTier === undefined ? settings.serviceTier : tierNamed(overrides.serviceTier),
    approvalPolicy: currentName(overrides.approvalPolicy ?? settings.approvalPolicy),
    attendedPolicy: overrides.approvalPolicy ? undefined : settings.attendedPolicy,
    ...changedPermissions(settings, overrides, loaded),
  };
  return withPreset(changed, overrides, loaded);
}

/** The settings as a rollout keeps them. */
export function settingsToStore({ settings, loaded }: { settings: ThreadSettings; loaded: LoadedConfig }): TurnContext {
  const { sandbox, profile } = settings;
  return {
    ...settings,
    modelProvider: settings.provider.id,
    serviceTier: settings.serviceTier ?? (loaded.config.service_tier ? NO_TIER : null),
    approvalPolicy: settings.attendedPolicy ?? settings.approvalPolicy,
    permissions: { sandbox, profile },
  };
}

/** For planning and reviewing. A sandbox that the user keeps around the whole program is left to do its job. */
export function readOnly(settings: ThreadSettings): ThreadSettings {
  const { sandbox } = settings;
  const locked = { ...settings, approvalPolicy: "never", isLocked: true } as const;
  if (sandbox.type === "externalSandbox") return locked;
  const networkAccess = sandbox.type === "dangerFullAccess" || sandbox.networkAccess;
  return { ...locked, sandbox: { type: "readOnly", networkAccess } };
}

export function settingsView(settings: ThreadSettings): ThreadSettingsView {
  const { cwd, approvalPolicy, model, serviceTier, effort, summary, personality, mode } = settings;
  const modeSettings = { model, reasoning_effort: effort, developer_instructions: settings.modeInstructions };
  return {
    cwd,
    approvalPolicy,
    approvalsReviewer: "user",
    sandboxPolicy: settings.sandbox,
    activePermissionProfile: settings.profile && { id: settings.profile.id, extends: settings.profile.extends },
    model,
    modelProvider: settings.provider.id,
    serviceTier,
    effort,
    summary,
    personality,
    collaborationMode: { mode, settings: modeSettings },
  };
}

/** Equal for settings that give commands the same rights in the same folder. */
export function sandboxKey({ sandbox, profile }: Permissions): string {
  return JSON.stringify([sandbox, profile]);
}
