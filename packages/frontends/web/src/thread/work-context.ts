import { newThreadKey } from "../composer/draft.ts";
import { request } from "../connection/connection.ts";
import { navigate } from "../shell/route.ts";
import { useStore } from "../state/store.ts";
import { type Choices, draftChoices, overridesOf } from "./choices.ts";
import type { ThreadView } from "./session.ts";
import { useLatestProviderChoice } from "./use-default-provider.ts";

/** Where the user is working: in a thread, or in a folder where the first message will start one. */
export interface WorkContext {
  cwd: string;
  thread: ThreadView | null;
  /** Names the draft. */
  key: string;
  /** What has been chosen for a thread that is still to start. */
  choices: Choices;
  choose: (choices: Choices) => Promise<void>;
  /** Starts a thread if there is none, and goes to it once `work` has succeeded, unless the user has gone elsewhere. */
  inThread: (work: (threadId: string) => Promise<unknown>) => Promise<unknown>;
}

export function useWorkContext(thread: ThreadView | null, folder: string): WorkContext {
  const key = newThreadKey(folder);
  const saved = draftChoices(key);
  const choices = useStore(saved);
  useLatestProviderChoice(saved, thread ? null : folder);
  if (thread) {
    const { id, settings } = thread.state;
    return {
      cwd: settings.cwd,
      thread,
      key: id,
      choices: {},
      async choose(chosen) {
        await request("thread/settings/update", { threadId: id, ...overridesOf(chosen) });
      },
      inThread: (work) => work(id),
    };
  }
  return {
    cwd: folder,
    thread: null,
    key,
    choices,
    choose: async (chosen) => saved.update((earlier) => ({ ...earlier, ...chosen })),
    async inThread(work) {
      const { hash } = location;
      const opened = await request("thread/start", { cwd: folder, settings: overridesOf(saved.get()) });
      const threadId = opened.thread.id;
      try {
        await work(threadId);
      } catch (error) {
        await request("thread/unsubscribe", { threadId });
        throw error;
      }
      saved.set({});
      if (location.hash === hash) navigate({ view: "thread", threadId, pane: null });
    },
  };
}
