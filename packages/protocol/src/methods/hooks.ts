import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { Empty, type MessageSpec, type MethodSpec } from "./spec.ts";

export const HOOK_EVENTS = [
  "preModelRequest",
  "postModelRequest",
  "preToolUse",
  "permissionRequest",
  "postToolUse",
  "preCompact",
  "postCompact",
  "sessionStart",
  "sessionEnd",
  "userPromptSubmit",
  "subagentStart",
  "subagentStop",
  "stop",
  "interrupt",
] as const;
export type HookEventName = (typeof HOOK_EVENTS)[number];

const HookOrigin = lazy(() =>
  z.object({
    eventName: z.enum(HOOK_EVENTS),
    handlerType: z.literal("command"),
    statusMessage: z.string().nullable(),
    sourcePath: z.string(),
    source: z.enum(["system", "user", "project", "sessionFlags", "plugin"]),
    displayOrder: z.number(),
  }),
);

export const HookMetadata = lazy(() =>
  HookOrigin().extend({
    key: z.string(),
    command: z.string(),
    async: z.boolean(),
    matcher: z.string().nullable(),
    timeoutSec: z.number(),
    additionalContextLimit: z.number().nullable(),
    pluginId: z.string().nullable(),
    environmentId: z.null(),
    enabled: z.boolean(),
    isManaged: z.boolean(),
    currentHash: z.string(),
    trustStatus: z.enum(["managed", "untrusted", "trusted", "modified"]),
  }),
);
export type HookMetadata = Infer<typeof HookMetadata>;

/** Whether `hooks/remove` edits its file. It leaves other agents' files, profiles and a project's config alone. */
export function isRemovableHook({ source, sourcePath }: HookMetadata): boolean {
  if (source === "user") return /[\\/](hooks\.json|config\.toml)$/.test(sourcePath);
  return source === "project" && sourcePath.endsWith("hooks.json");
}

export const HookRunSummary = lazy(() =>
  HookOrigin().extend({
    id: z.string(),
    executionMode: z.enum(["sync", "async"]),
    scope: z.enum(["thread", "turn"]),
    status: z.enum(["running", "completed", "failed", "blocked", "stopped"]),
    startedAt: z.number(),
    completedAt: z.number().nullable(),
    durationMs: z.number().nullable(),
    entries: z.array(z.object({ kind: z.enum(["warning", "stop", "feedback", "context", "error"]), text: z.string() })),
  }),
);
export type HookRunSummary = Infer<typeof HookRunSummary>;

const HooksListEntry = lazy(() =>
  z.object({
    cwd: z.string(),
    hooks: z.array(HookMetadata()),
    warnings: z.array(z.string()),
    errors: z.array(z.object({ path: z.string(), message: z.string() })),
  }),
);

const HookChange = lazy(() =>
  z.object({
    key: z.string(),
    currentHash: z.string().nullish().describe("As it was listed. With it, the hook is found even if it has moved."),
    trustedHash: z.string().nullish().describe("The `currentHash` that the user saw. Null takes trust back."),
    enabled: z.boolean().nullish(),
  }),
);
export type HookChange = Infer<typeof HookChange>;

export const hooksMethods = {
  "hooks/list": {
    summary: "Lists the hooks of each folder, or of a thread, and whether each is trusted.",
    queue: "settings",
    params: lazy(() => z.object({ cwds: z.array(z.string()).nullish(), threadId: z.string().nullish() })),
    result: lazy(() => z.object({ data: z.array(HooksListEntry()) })),
  },
  "hooks/state/write": {
    summary: "Trusts hooks, or switches them on or off, from the next turn on.",
    extension: true,
    queue: "settings",
    params: lazy(() =>
      z.object({
        changes: z.array(HookChange()),
        cwd: z
          .string()
          .nullish()
          .describe("With it, trust also covers the scripts that the hooks run in this folder, as they are now."),
      }),
    ),
    result: Empty,
  },
  "hooks/remove": {
    summary: "Takes a hook that `hooks/list` gave out of its hooks.json, or out of the user's config.toml.",
    extension: true,
    queue: "settings",
    params: lazy(() => z.object({ cwd: z.string(), key: z.string(), currentHash: z.string() })),
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;

const HookRunNews = lazy(() =>
  z.object({ threadId: z.string(), turnId: z.string().nullable(), run: HookRunSummary() }),
);

export const hooksNotifications = {
  "hook/started": { summary: "A hook began to run.", params: HookRunNews },
  "hook/completed": { summary: "A hook ended. Its entries say what it asked for.", params: HookRunNews },
} satisfies Record<string, MessageSpec>;
