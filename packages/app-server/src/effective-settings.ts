// What a new thread gets for a setting, and which file decides that.
import { isDeepStrictEqual } from "node:util";
import { configView, type LoadedConfig, parseKey, valueAt } from "@codex/config";
import { chooseApprovalPolicy, choosePermissions, type Services } from "@codex/core";
import { chooseModel, configuredModel, defaultProviderId } from "@codex/models";
import { type EffectiveSetting, UserError } from "@codex/protocol";

const SANDBOX_MODES = {
  readOnly: "read-only",
  workspaceWrite: "workspace-write",
  dangerFullAccess: "danger-full-access",
  externalSandbox: "external-sandbox",
};

function asWritten(key: string, loaded: LoadedConfig): EffectiveSetting {
  const path = parseKey(key);
  const source = loaded.layers.findLast(({ config }) => valueAt(config, path) !== undefined)?.source;
  if (!source) return { value: null, source: "default", file: null, through: null };
  const value = valueAt(configView(loaded), path) ?? null;
  return { value, source: source.kind, file: "file" in source ? source.file : null, through: null };
}

/** `value` is what a thread gets. Only an administrator's requirements make that differ from `wanted`. */
function asAllowed(setting: EffectiveSetting, wanted: unknown, value: unknown, loaded: LoadedConfig): EffectiveSetting {
  const { file } = loaded.requirements;
  if (file === null || isDeepStrictEqual(wanted, value)) return { ...setting, value };
  return { value, source: "requirements", file, through: null };
}

function sandboxMode(loaded: LoadedConfig): EffectiveSetting {
  const { sandbox, profile } = choosePermissions({}, loaded);
  const chooser = loaded.layers.findLast(({ config }) => config.default_permissions ?? config.sandbox_mode)?.config;
  const setting = chooser?.default_permissions
    ? { ...asWritten("default_permissions", loaded), through: "default_permissions" }
    : asWritten("sandbox_mode", loaded);
  const wanted = setting.value ?? (loaded.trust === "trusted" ? "workspace-write" : "read-only");
  return asAllowed(setting, wanted, profile?.id ?? SANDBOX_MODES[sandbox.type], loaded);
}

function approvalPolicy(loaded: LoadedConfig): EffectiveSetting {
  const setting = asWritten("approval_policy", loaded);
  const value = chooseApprovalPolicy(loaded.config.approval_policy, loaded);
  return asAllowed(setting, setting.value ?? "on-request", value, loaded);
}

async function modelProvider(loaded: LoadedConfig, services: Services): Promise<EffectiveSetting> {
  const { config } = loaded;
  const isNamedByModel = configuredModel(config, "", services.env).providerId !== config.model_provider;
  const setting = isNamedByModel
    ? { ...asWritten("model", loaded), through: "model" }
    : asWritten("model_provider", loaded);
  return { ...setting, value: await defaultProviderId(config, services) };
}

/** Where no file names one, the provider's own, if it has one. */
async function model(loaded: LoadedConfig, services: Services): Promise<EffectiveSetting> {
  const setting = asWritten("model", loaded);
  if (setting.value !== null) return setting;
  try {
    const requested = configuredModel(loaded.config, loaded.project.root, services.env);
    return { ...setting, value: (await chooseModel(requested, loaded.config, services)).model };
  } catch (error) {
    if (error instanceof UserError) return { ...setting, problem: error.message };
    throw error;
  }
}

export async function effectiveSettings(
  keys: string[],
  loaded: LoadedConfig,
  services: Services,
): Promise<Record<string, EffectiveSetting>> {
  const read = async (key: string): Promise<EffectiveSetting> => {
    if (key === "sandbox_mode") return sandboxMode(loaded);
    if (key === "approval_policy") return approvalPolicy(loaded);
    if (key === "model") return model(loaded, services);
    return key === "model_provider" ? modelProvider(loaded, services) : asWritten(key, loaded);
  };
  return Object.fromEntries(await Promise.all(keys.map(async (key) => [key, await read(key)] as const)));
}
