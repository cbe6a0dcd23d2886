// What clients ask at start-up about things of which this server has none.
import * as z from "zod";
import { lazy } from "../lazy.ts";
import { Empty, type MethodSpec, page, ThreadRef } from "./spec.ts";

const None = lazy(() => z.array(z.never()));
const Marketplaces = lazy(() => z.object({ marketplaces: None(), marketplaceLoadErrors: None() }));
const InThread = lazy(() => z.object({ threadId: z.string().nullish() }));

export const inventoryMethods = {
  "hooks/list": {
    summary: "Lists no hooks, since none are run, with a warning for each file that defines some.",
    params: lazy(() => InThread().extend({ cwds: z.array(z.string()).nullish() })),
    result: lazy(() =>
      z.object({
        data: z.array(z.object({ cwd: z.string(), hooks: None(), warnings: z.array(z.string()), errors: None() })),
      }),
    ),
  },
  "plugin/list": {
    summary: "Lists no plugins, since none are loaded.",
    params: Empty,
    result: lazy(() => Marketplaces().extend({ featuredPluginIds: None() })),
  },
  "plugin/installed": { summary: "Lists no plugins, since none are loaded.", params: Empty, result: Marketplaces },
  "plugin/reconcile": {
    summary: "Has no plugin to bring up to date.",
    params: Empty,
    result: lazy(() =>
      z.object({ changedPlugins: None(), failedRemotePluginIds: None(), failedMaterializationRemotePluginIds: None() }),
    ),
  },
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
  "thread/goal/get": {
    summary: "Gives null, since no goal can be set.",
    params: ThreadRef,
    result: lazy(() => z.object({ goal: z.null() })),
  },
  "thread/goal/clear": {
    summary: "Has no goal to clear.",
    params: ThreadRef,
    result: lazy(() => z.object({ cleared: z.boolean() })),
  },
  "externalAgentConfig/import/readHistories": {
    summary: "Lists no imports, since none are made.",
    params: Empty,
    result: lazy(() => z.object({ data: None(), connectors: None() })),
  },
  "windowsSandbox/readiness": {
    summary: "Gives `notConfigured`.",
    params: Empty,
    result: lazy(() => z.object({ status: z.literal("notConfigured") })),
  },
} satisfies Record<string, MethodSpec>;
