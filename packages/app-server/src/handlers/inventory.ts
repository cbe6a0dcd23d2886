import { windowsSandboxStatus } from "@codex/sandboxing";
import type { Handlers } from "../handler.ts";

export const inventoryHandlers = {
  "app/list": () => ({ data: [], nextCursor: null }),
  "app/installed": () => ({ apps: [] }),
  "app/read": ({ appIds }) => ({ apps: [], missingAppIds: [...new Set(appIds)] }),

  "externalAgentConfig/import/readHistories": () => ({ data: [], connectors: [] }),
  "windowsSandbox/readiness": async (_, { services }) => ({ status: await windowsSandboxStatus(services.codexHome) }),
} satisfies Partial<Handlers>;
