import {
  claudeSettings,
  heldMessage,
  loadConfig,
  type LoadedConfig,
  otherServers,
  withCurrentAddOns,
} from "@codex/config";
import { resolvePath } from "@codex/host";
import type { ToolRule } from "@codex/policy";
import type { AskForApproval, DynamicToolSpec, ThreadOptions } from "@codex/protocol";
import type { ClientSettings, StoredSettings } from "@codex/state";
import { customInstructions } from "./prompt/base-instructions.ts";
import { checkHosts } from "./policy/allowed-domains.ts";
import { ThreadGrants } from "./policy/grants.ts";
import { toolFilter } from "./policy/other-rules.ts";
import { loadRules } from "./policy/rule-files.ts";
import type { ConfiguredPermissions } from "./policy/stricter-permissions.ts";
import type { Services } from "./services.ts";
import { checkFolder, resolveSettings, type ThreadSettings } from "./settings.ts";
import { checkDynamicTools } from "./tools/client-tools.ts";

/** All that decides how a thread's next turn runs. */
export interface ThreadSetup {
  loaded: LoadedConfig;
  /** The client's config values, which `loaded` includes. */
  overrides: Record<string, unknown>;
  settings: ThreadSettings;
  /** Null for the built-in ones. */
  baseInstructions: string | null;
  developerInstructions: string | null;
  dynamicTools: DynamicToolSpec[];
  /** What the user has allowed "for this thread". Its sub-agents share it. */
  grants: ThreadGrants;
  /** A role or a rule may limit the tools. */
  allowsTool?: (name: string) => boolean;
  /** A role may allow only some uses of a tool. */
  roleRules?: ToolRule[] | undefined;
  /** For a sub-agent in another folder: the real paths that are hidden from its parent. */
  hiddenFromParent?: string[] | undefined;
  /** What the config allowed when the user last answered an offer of stricter permissions. */
  answeredPermissions?: ConfiguredPermissions;
  /** The approval policy that a resumed thread kept, whatever the config says by now. */
  storedPolicy?: AskForApproval | undefined;
}

/** For choosing a model, whose name may have a provider or an alias that was added after the thread was opened. */
export async function withCurrentProviders(
  { loaded, settings }: ThreadSetup,
  { codexHome, flags }: Services,
): Promise<LoadedConfig> {
  const current = flags.ignoreUserConfig ? loaded : await withCurrentAddOns(loaded, codexHome).catch(() => loaded);
  if (current === loaded) return loaded;
  // The thread's own provider stays known to it, even if it has been removed.
  const own = Object.entries(loaded.config.model_providers ?? {}).filter(([id]) => id === settings.provider.id);
  const providers = { ...Object.fromEntries(own), ...current.config.model_providers };
  const config = { ...loaded.config, model_providers: providers, model_aliases: current.config.model_aliases };
  return { ...loaded, config };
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
  const loaded = await loadConfig({ codexHome, cwd, env, flags, overrides: options.config });
  const { config } = loaded;
  for (const file of config.allow_login_shell === false ? [] : services.shell.heldFiles())
    loaded.warnings.push(heldMessage(file, "Commands go without your login profile"));
  // Each turn reads them again. A broken file is better reported now.
  loadRules(codexHome, loaded, flags.ignoreRules);
  for (const { fault } of claudeSettings(loaded.otherAgents))
    if (fault) loaded.warnings.push(`${fault} Only the deny and ask rules that can be made out in it hold.`);
  for (const fault of otherServers(loaded.otherAgents).faults)
    loaded.warnings.push(`${fault} Its MCP servers are left out.`);
  checkHosts(loaded);
  checkDynamicTools(options.dynamicTools ?? []);
  return {
    loaded,
    grants: new ThreadGrants(),
    allowsTool: toolFilter(loaded),
    overrides: options.config ?? {},
    storedPolicy: options.approvalPolicy ? undefined : stored.approvalPolicy,
    baseInstructions: options.baseInstructions ?? stored.baseInstructions ?? customInstructions(config, env),
    developerInstructions:
      options.developerInstructions ?? stored.developerInstructions ?? config.developer_instructions ?? null,
    dynamicTools: options.dynamicTools ?? stored.dynamicTools ?? [],
    settings: await resolveSettings({ cwd, options, stored, loaded }, { codexHome, env }),
  };
}
