import { resolve } from "node:path";
import type { LoadedConfig } from "@codex/config";
import { saveHookState } from "@codex/hooks";
import { HookMetadata, type Result, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

type Entry = Result<"hooks/list">["data"][number];

/** One folder's broken config does not keep the others from being listed. */
async function hooksAt(cwd: string, { capabilities, services }: Call, opened?: LoadedConfig): Promise<Entry> {
  try {
    const { hooks, ...faults } = await capabilities.hooks.find(opened ?? (await configAt(resolve(cwd), services)));
    return { cwd, hooks: hooks.map((hook) => HookMetadata().parse(hook)), ...faults };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { cwd, hooks: [], warnings: [], errors: [{ path: cwd, message: error.message }] };
  }
}

export const hooksHandlers = {
  async "hooks/list"({ cwds, threadId }, call) {
    const thread = threadId == null ? null : call.threads.get(threadId);
    if (thread) return { data: [await hooksAt(thread.settings.cwd, call, thread.setup.loaded)] };
    return { data: await Promise.all((cwds?.length ? cwds : [process.cwd()]).map((cwd) => hooksAt(cwd, call))) };
  },

  async "hooks/state/write"({ changes }, { services }) {
    await saveHookState(services.codexHome, changes);
    return {};
  },
} satisfies Partial<Handlers>;
