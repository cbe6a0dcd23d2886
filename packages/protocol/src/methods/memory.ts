import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { type MessageSpec, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

export const MemoryScope = lazy(() => z.enum(["session", "workspace", "user"]));
export type MemoryScope = Infer<typeof MemoryScope>;

export const Memory = lazy(() =>
  z.object({
    id: z.number(),
    scope: MemoryScope(),
    owner: z.string().describe("The thread's id, the project's folder, or empty."),
    key: z.string(),
    text: z.string(),
    status: z.enum(["pending", "accepted"]),
    createdAtMs: z.number(),
    replaces: z
      .object({ id: z.number(), text: z.string() })
      .optional()
      .describe("The memory with the same key that this one has just replaced or, while it is pending, would replace."),
  }),
);
export type Memory = Infer<typeof Memory>;

const Place = lazy(() => z.object({ cwd: z.string().nullish(), threadId: z.string().nullish() }));
const OneMemory = lazy(() => z.object({ memory: Memory() }));
const BY_ID = { extension: true, params: lazy(() => z.object({ id: z.number().int() })), result: OneMemory } as const;

export const memoryMethods = {
  "memory/list": {
    summary: "Lists the memories of a folder and one thread (by default, each of its threads), or `all`, newest first.",
    extension: true,
    params: lazy(() => Place().extend({ ...PageParams().shape, all: z.boolean().nullish() })),
    result: lazy(() => page(Memory())),
  },
  "memory/add": {
    summary: "Stores a memory of the user's own, which needs no accepting.",
    extension: true,
    params: lazy(() => Place().extend({ scope: MemoryScope(), key: z.string().nullish(), text: z.string() })),
    result: OneMemory,
  },
  "memory/accept": {
    summary:
      "Accepts a proposed memory, in place of an older one with its key. `replacesId` is the one that the user was shown, or null for none: replacing any other is refused.",
    ...BY_ID,
    params: lazy(() => z.object({ id: z.number().int(), replacesId: z.number().int().nullish() })),
  },
  "memory/edit": {
    summary: "Changes a memory's text. With `expectedText`, only if it still has that text.",
    ...BY_ID,
    params: lazy(() => z.object({ id: z.number().int(), text: z.string(), expectedText: z.string().nullish() })),
  },
  "memory/reject": { summary: "Drops a proposed memory.", ...BY_ID },
  "memory/forget": { summary: "Deletes a memory.", ...BY_ID },
} satisfies Record<string, MethodSpec>;

export const memoryNotifications = {
  "memory/changed": {
    summary: "A client changed a memory. It goes to every client.",
    extension: true,
    params: lazy(() => z.object({ id: z.number() })),
  },
  "memory/saved": {
    summary: "The model saved a memory. One that is `pending` waits for the user.",
    extension: true,
    params: lazy(() => ThreadRef().extend(OneMemory().shape)),
  },
} satisfies Record<string, MessageSpec>;
