import type { Config } from "@codex/config";
import { keyVariables } from "@codex/models";
import { CommandSessions, type CommandSessionsOptions, type VariableRules } from "@codex/tools";
import type { Guard } from "../policy/guard.ts";
import type { Services } from "../services.ts";
import type { ThreadChannel } from "../thread-channel.ts";

/** The variables that hold keys for models. A command that printed one would put it in the rollout. */
function secretVariables(config: Config): string[] {
  const setOnPurpose = config.shell_environment_policy?.set ?? {};
  return keyVariables(config).filter((name) => !Object.hasOwn(setOnPurpose, name));
}

export function variableRules(
  services: Pick<Services, "helperBin">,
  config: Config,
  extraEnv: Record<string, string>,
): VariableRules {
  const policy = config.shell_environment_policy ?? {};
  const { filters = {} } = policy;
  const patternsTo = (verb: string): string[] => Object.keys(filters).filter((pattern) => filters[pattern] === verb);
  return {
    helperBin: services.helperBin,
    secretVariables: secretVariables(config),
    extraEnv,
    envPolicy: {
      inherit: policy.inherit ?? "all",
      ignoreDefaultExcludes: policy.ignore_default_excludes ?? true,
      exclude: [...(policy.exclude ?? []), ...patternsTo("exclude")],
      includeOnly: [...(policy.include_only ?? []), ...patternsTo("include")],
      set: policy.set ?? {},
    },
  };
}

export function commandSessions(
  services: Services,
  config: Config,
  extraEnv: Record<string, string>,
  listeners: Pick<CommandSessionsOptions, "onNotice" | "mask">,
): CommandSessions {
  return new CommandSessions({
    environment: services.shell,
    ...listeners,
    allowsLogin: config.allow_login_shell,
    limits: { outputTokens: config.tool_output_token_limit, waitMs: config.background_terminal_max_timeout },
    ...variableRules(services, config, extraEnv),
  });
}

/** For when the thread's sandbox has changed. Never rejects. */
export async function stopCommandsBeyondSandbox(thread: {
  commands: CommandSessions;
  channel: ThreadChannel;
  guard(): Guard;
}): Promise<void> {
  const { commands, channel } = thread;
  if (commands.running().length === 0) return;
  try {
    const stopped = await commands.stopBeyond(thread.guard().confinement);
    if (stopped.length > 0)
      channel.warnOnce(`Stopped what had more rights than the sandbox now gives: ${stopped.join(", ")}`);
  } catch {
    // The rules cannot be read, which the next turn reports.
    await commands.stopAll();
  }
}
