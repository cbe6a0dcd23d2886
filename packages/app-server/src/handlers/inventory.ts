import type { Handlers } from "../handler.ts";

export const inventoryHandlers = {
  "app/list": () => ({ data: [], nextCursor: null }),
  "app/installed": () => ({ apps: [] }),
  "app/read": ({ appIds }) => ({ apps: [], missingAppIds: [...new Set(appIds)] }),

  async "thread/goal/get"({ threadId }, { threads }) {
    await threads.read(threadId, false);
    return { goal: null };
  },

  async "thread/goal/clear"({ threadId }, { threads }) {
    await threads.read(threadId, false);
    return { cleared: false };
  },

  "externalAgentConfig/import/readHistories": () => ({ data: [], connectors: [] }),
  "windowsSandbox/readiness": () => ({ status: "notConfigured" }),
} satisfies Partial<Handlers>;
