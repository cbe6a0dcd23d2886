import { resolve } from "node:path";
import { agreeToScript, type LoadedConfig, planLaunch } from "@codex/config";
import { hookVariables, saveHookState } from "@codex/hooks";
import { HookMetadata, type Result, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

type Entry = Result<"hooks/list">["data"][number];

/** One folder's broken config does not keep the others from being listed. */
async function hooksAt(cwd: string, { capabilities, services }: Call, opened?: LoadedConfig): Promise<Entry> {
  try {
    const { hooks, warnings, errors } = await capabilities.hooks.find(
      opened ?? (await configAt(resolve(cwd), services)),
    );
    return { cwd, hooks: hooks.map((hook) => HookMetadata().parse(hook)), warnings, errors };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { cwd, hooks: [], warnings: [], errors: [{ path: cwd, message: error.message }] };
  }
}

/** So that whoever has just written a hook and its script is asked once, not twice. */
async function agreeToScriptsOf(keys: string[], cwd: string, { capabilities, services }: Call): Promise<void> {
  const { env, codexHome } = services;
  const loaded = await configAt(cwd, services);
  const { hooks } = await capabilities.hooks.find(loaded);
  for (const hook of hooks.filter(({ key }) => keys.includes(key))) {
    const { held } = planLaunch(hook.command, { env, cwd, codexHome, own: hookVariables(hook, loaded, cwd) });
    for (const script of held) agreeToScript(codexHome, script);
  }
}

export const hooksHandlers = {
  async "hooks/list"({ cwds, threadId }, call) {
    const thread = threadId == null ? null : call.threads.get(threadId);
    if (thread) return { data: [await hooksAt(thread.settings.cwd, call, thread.setup.loaded)] };
    return { data: await Promise.all((cwds?.length ? cwds : [process.cwd()]).map((cwd) => hooksAt(cwd, call))) };
  },

  async "hooks/state/write"({ changes, cwd }, call) {
    await saveHookState(call.services.codexHome, changes);
    const trusted = changes.flatMap(({ key, trustedHash }) => (trustedHash ? [key] : []));
    if (cwd != null && trusted.length > 0) await agreeToScriptsOf(trusted, resolve(cwd), call);
  },
} satisfies Partial<Handlers>;
