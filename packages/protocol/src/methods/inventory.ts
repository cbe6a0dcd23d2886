// What clients ask at start-up about things of which this server has none.
import * as z from "zod";
import { lazy } from "../lazy.ts";
import { Empty, type MethodSpec, page } from "./spec.ts";

const None = lazy(() => z.array(z.never()));

export const inventoryMethods = {
  "app/list": {
    summary: "Lists no apps, since they need OpenAI's cloud.",
    params: Empty,
    result: lazy(() => page(z.never())),
  },
  "app/installed": { summary: "Lists no apps.", params: Empty, result: lazy(() => z.object({ apps: None() })) },
  "app/read": {
    summary: "Reports each app as missing.",
    params: lazy(() => z.object({ appIds: z.array(z.string()) })),
    result: lazy(() => z.object({ apps: None(), missingAppIds: z.array(z.string()) })),
  },
  "externalAgentConfig/import/readHistories": {
    summary: "Lists no imports, since none are made.",
    params: Empty,
    result: lazy(() => z.object({ data: None(), connectors: None() })),
  },
  "windowsSandbox/readiness": {
    summary:
      "Whether `codex sandbox-setup` has been run, and the sandbox's gaps accepted. On other systems it gives `notConfigured`.",
    params: Empty,
    result: lazy(() => z.object({ status: z.enum(["ready", "notConfigured", "updateRequired"]) })),
  },
} satisfies Record<string, MethodSpec>;
