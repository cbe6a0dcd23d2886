// What a client's options change in a thread that is already loaded.
import { type Config, type LoadedConfig, overridesTable } from "@codex/config";
import { ThreadOptions, UserError } from "@codex/protocol";
import { choosesSandbox, withChosenOptions } from "./policy/kept-permissions.ts";
import { ThreadGrants } from "./policy/grants.ts";
import { withPreset } from "./policy/presets.ts";
import type { Services } from "./services.ts";
import { settingsToStore, type ThreadSettings } from "./settings.ts";
import { setUpThread, type ThreadSetup } from "./thread-setup.ts";

/** The thread's settings already hold these keys' values, and may have changed since. */
const THREAD_SETTING_KEYS = ["model", "model_provider", "sandbox_mode", "default_permissions"];

/** The client's earlier config values, and then its new ones. */
function allOverrides({ overrides }: ThreadSetup, { config }: ThreadOptions): Record<string, unknown> {
  const added = config ?? {};
  const earlier = Object.entries(overrides).filter(([key]) => !THREAD_SETTING_KEYS.includes(key) && !(key in added));
  return { ...Object.fromEntries(earlier), ...added };
}

/** The config keys that this request sets, directly or through a profile that it names. */
function namedConfig(options: ThreadOptions, { config, layers }: LoadedConfig): Config {
  const own = overridesTable([], options.config ?? {});
  const profiles = "profile" in own ? layers.filter(({ source }) => source.kind === "profile") : [];
  const tables = [own, ...profiles.map((layer) => layer.config)];
  return Object.fromEntries(Object.entries(config).filter(([key]) => tables.some((table) => key in table)));
}

function changedSettings(current: ThreadSettings, fresh: ThreadSetup, options: ThreadOptions): ThreadSettings {
  const { loaded, settings } = fresh;
  const named = namedConfig(options, loaded);
  const from = (choice: unknown): ThreadSettings => (choice ? settings : current);
  const { provider, model } = from(options.model ?? options.modelProvider ?? named.model ?? named.model_provider);
  const { approvalPolicy, attendedPolicy } = from(options.approvalPolicy ?? named.approval_policy);
  const approval = options.unattended
    ? { approvalPolicy: settings.approvalPolicy, attendedPolicy: attendedPolicy ?? approvalPolicy }
    : { approvalPolicy, attendedPolicy };
  const { sandbox, profile } = choosesSandbox(options, named) ? settings : withChosenOptions(current, named, loaded);
  return {
    ...current,
    ...approval,
    provider,
    model,
    sandbox,
    profile,
    cwd: from(options.cwd).cwd,
    effort: from(named.model_reasoning_effort).effort,
    summary: from(named.model_reasoning_summary).summary,
    serviceTier: from(options.serviceTier ?? named.service_tier).serviceTier,
    personality: from(options.personality ?? named.personality).personality,
  };
}

/** A loaded thread's setup with `options` applied. Whatever `options` leaves out is unchanged. */
export async function changedSetup(
  current: ThreadSetup,
  options: ThreadOptions,
  services: Services,
): Promise<ThreadSetup> {
  const stored = { ...current, ...settingsToStore(current), permissions: undefined };
  const fresh = await setUpThread({ ...options, config: allOverrides(current, options) }, stored, services);
  const { loaded, overrides } = options.config ? fresh : current;
  const settings = withPreset(changedSettings(current.settings, fresh, options), options, loaded);
  return {
    ...current,
    ...fresh,
    loaded,
    overrides,
    settings,
    grants: current.grants,
    storedPolicy: current.storedPolicy,
  };
}

/** The setup for a copy of a loaded thread: the same settings, a config read anew, and none of the user's approvals. */
export async function copiedSetup(
  source: ThreadSetup,
  options: ThreadOptions,
  services: Services,
): Promise<ThreadSetup> {
  const { config, ephemeral: _, threadSource: __, ...rest } = ThreadOptions().parse(options);
  const given = Object.entries(rest).find(([, value]) => value != null)?.[0];
  if (given) throw new UserError(`Give keepSettings or ${given}, not both.`);
  const { loaded, overrides } = await changedSetup(source, { config: config ?? {} }, services);
  return { ...source, loaded, overrides, grants: new ThreadGrants() };
}
