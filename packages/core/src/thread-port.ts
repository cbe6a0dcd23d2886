// A thread and its turns, as extensions see them.
import type { ChangePort, ThreadPort, TurnPort } from "@codex/extension";
import { textMessage } from "@codex/protocol";
import type { CodexThread } from "./thread.ts";
import type { TurnContext } from "./turn/context.ts";

export function portOf(thread: CodexThread, origin: ThreadPort["origin"]): ThreadPort {
  const { channel } = thread;
  return {
    id: thread.id,
    rolloutPath: thread.recorder?.path ?? null,
    origin,
    parent: thread.summary.meta.parent,
    get loaded() {
      return thread.setup.loaded;
    },
    get settings() {
      return thread.settings;
    },
    get activeTurnId() {
      return thread.activeTurn?.id ?? null;
    },
    commands: thread.commands,
    warn: (message) => channel.warnOnce(message),
    note: (text) => thread.inject([textMessage("developer", text)]),
    wake: (text) => thread.wake(text),
    notify: (method, params) => channel.notify(method, params),
    request: (method, params, signal) => channel.request(method, params, signal),
  };
}

export function turnPort({
  turn,
  settings,
  signal = turn.signal,
}: Pick<TurnContext, "turn" | "settings"> & { signal?: AbortSignal }): TurnPort {
  const { id, kind, prompt } = turn;
  const { cwd, model, mode, approvalPolicy, sandbox } = settings;
  return { id, kind, prompt, signal, cwd, model, mode, approvalPolicy, sandbox };
}

export function changePort(context: Parameters<typeof turnPort>[0] & Pick<TurnContext, "guard">): ChangePort {
  const { hiddenPaths, isHidden } = context.guard;
  return { ...turnPort(context), hiddenPaths, isHidden };
}
