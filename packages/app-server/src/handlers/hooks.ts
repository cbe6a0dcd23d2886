import { join, resolve } from "node:path";
import { agreeToScript, editUserConfig, heldMessage, heldSettings, type LoadedConfig, planLaunch } from "@codex/config";
import { hookRemovalEdit, hookSeenAs, hookVariables, jsonWithoutHook, saveHookState } from "@codex/hooks";
import { HookMetadata, isRemovableHook, type Result, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { configAt } from "./config.ts";
import { rewriteSettingsFile } from "./settings-files.ts";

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

async function takeOutOfFile(
  hook: HookMetadata,
  cwd: string,
  loaded: LoadedConfig,
  codexHome: string,
): Promise<unknown> {
  const path = hook.sourcePath;
  if (!isRemovableHook(hook)) throw new UserError(`That hook comes from ${path}. Remove it there, or switch it off.`);
  if (path === join(codexHome, "config.toml"))
    return editUserConfig(codexHome, (written) => [hookRemovalEdit(written, hook)]);
  // To save the file would be to agree to all that is in it.
  if (heldSettings(codexHome, cwd, loaded).some((file) => file.path === path))
    throw new UserError(heldMessage(path, "No hook can be removed from it"));
  return rewriteSettingsFile({ cwd, kind: "hooks", path }, codexHome, ({ text }) => jsonWithoutHook(text, hook));
}

export const hooksHandlers = {
  async "hooks/list"({ cwds, threadId }, call) {
    const thread = threadId == null ? null : call.threads.get(threadId);
    if (thread) return { data: [await hooksAt(thread.settings.cwd, call, thread.setup.loaded)] };
    return { data: await Promise.all((cwds?.length ? cwds : [process.cwd()]).map((cwd) => hooksAt(cwd, call))) };
  },

  async "hooks/state/write"({ changes: asked, cwd }, call) {
    const { hooks } = await call.capabilities.hooks.find(await configAt(cwd && resolve(cwd), call.services));
    const changes = asked.map(({ key, currentHash, ...change }) => ({
      ...change,
      key: currentHash ? hookSeenAs(hooks, { key, currentHash }).key : key,
    }));
    await saveHookState(call.services.codexHome, changes, hooks);
    const trusted = changes.flatMap(({ key, trustedHash }) => (trustedHash ? [key] : []));
    if (cwd != null && trusted.length > 0) await agreeToScriptsOf(trusted, resolve(cwd), call);
  },

  async "hooks/remove"({ cwd, ...seen }, { capabilities, services }) {
    const loaded = await configAt(resolve(cwd), services);
    const { hooks } = await capabilities.hooks.find(loaded);
    const hook = hookSeenAs(hooks, seen);
    await takeOutOfFile(hook, resolve(cwd), loaded, services.codexHome);
    await saveHookState(services.codexHome, [{ key: hook.key, trustedHash: null, enabled: null }], hooks);
  },
} satisfies Partial<Handlers>;
