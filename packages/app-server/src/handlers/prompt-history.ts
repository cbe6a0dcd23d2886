import { appendPromptHistory, readPromptHistory } from "@codex/state";
import type { Handlers } from "../handler.ts";

export const promptHistoryHandlers = {
  "promptHistory/list": (_params, { services }) => ({ data: readPromptHistory(services.codexHome) }),

  "promptHistory/add"({ threadId, text }, { services, threads }) {
    const { id, recorder, setup } = threads.get(threadId);
    if (recorder && setup.loaded.config.history?.persistence !== "none")
      appendPromptHistory(services.codexHome, id, text);
  },
} satisfies Partial<Handlers>;
