import { loadConfig, type LoadedConfig, resolvePath } from "@codex/config";
import type { DynamicToolSpec, ThreadOptions } from "@codex/protocol";
import type { ClientSettings, StoredSettings } from "@codex/state";
import { customInstructions } from "./prompt/base-instructions.ts";
import { loadRules } from "./policy/rule-files.ts";
import type { Services } from "./services.ts";
import { checkFolder, resolveSettings, settingsToStore, type ThreadSettings } from "./settings.ts";
import { checkDynamicTools } from "./tools/client-tools.ts";

/** All that decides how a thread's next turn runs. */
export interface ThreadSetup {
  loaded: LoadedConfig;
  settings: ThreadSettings;
  /** Null for the built-in ones. */
  baseInstructions: string | null;
  developerInstructions: string | null;
  dynamicTools: DynamicToolSpec[];
  /** Set where a role limits the tools. */
  allowsTool?: (name: string) => boolean;
}

/** The options that have to be stored with the thread, because no config can give them again. Null if there are none. */
export function clientSettings({
  baseInstructions,
  developerInstructions,
  dynamicTools,
}: ThreadOptions): ClientSettings | null {
  const given = Object.entries({ baseInstructions, developerInstructions, dynamicTools }).filter(
    ([, value]) => value != null,
  );
  return given.length > 0 ? Object.fromEntries(given) : null;
}

/** A stored thread opens even if its folder is gone. Its next turn then has to name another. */
export async function setUpThread(
  options: ThreadOptions,
  stored: StoredSettings,
  services: Services,
): Promise<ThreadSetup> {
  const { codexHome, env, flags } = services;
  const cwd = options.cwd ? checkFolder(resolvePath(process.cwd(), options.cwd)) : (stored.cwd ?? process.cwd());
  const loaded = await loadConfig({ codexHome, cwd, flags, overrides: options.config });
  const { config } = loaded;
  // Each turn reads them again. A broken file is better reported now.
  loadRules(codexHome, loaded, flags.ignoreRules);
  checkDynamicTools(options.dynamicTools ?? []);
  return {
    loaded,
    baseInstructions: options.baseInstructions ?? stored.baseInstructions ?? customInstructions(config, env),
    developerInstructions:
      options.developerInstructions ?? stored.developerInstructions ?? config.developer_instructions ?? null,
    dynamicTools: options.dynamicTools ?? stored.dynamicTools ?? [],
    settings: await resolveSettings({ cwd, options, stored, loaded }, { codexHome, env }),
  };
}

/** A loaded thread's setup with `options` laid over it. What they do not speak of stays. */
export async function changedSetup(
  current: ThreadSetup,
  options: ThreadOptions,
  services: Services,
): Promise<ThreadSetup> {
  const { settings } = current;
  const stored = { ...current, ...settingsToStore(settings) };
  const setup = await setUpThread(options, stored, services);
  if (options.config) return setup;
  const { cwd, model, approvalPolicy, attendedPolicy, provider, sandbox, profile } = setup.settings;
  const namesModel = options.model ?? options.modelProvider;
  return {
    ...setup,
    loaded: current.loaded,
    settings: {
      ...settings,
      cwd: options.cwd ? cwd : settings.cwd,
      provider: namesModel ? provider : settings.provider,
      model: namesModel ? model : settings.model,
      ...(options.approvalPolicy || options.unattended ? { approvalPolicy, attendedPolicy } : {}),
      ...((options.sandbox ?? options.permissions) ? { sandbox, profile } : {}),
      serviceTier: options.serviceTier ?? settings.serviceTier,
      personality: options.personality ?? settings.personality,
    },
  };
}
