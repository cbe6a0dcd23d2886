// Sections that group threads in a list, and data that clients attach to threads.
import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { ThreadSection } from "../thread.ts";
import { Empty, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

const SectionFields = lazy(() =>
  z.object({ name: z.string().trim().min(1).max(200), appearance: ThreadSection().shape.appearance.optional() }),
);
const OneSection = lazy(() => z.object({ section: ThreadSection() }));

export const AttachmentKey = lazy(() =>
  z.object({ attachmentType: z.string().min(1).max(256), identityKey: z.string().min(1).max(1024) }),
);
export type AttachmentKey = Infer<typeof AttachmentKey>;

export const ThreadAttachment = lazy(() =>
  AttachmentKey().extend({ id: z.string(), payload: z.unknown(), createdAt: z.number() }),
);
export type ThreadAttachment = Infer<typeof ThreadAttachment>;

export const threadFilingMethods = {
  "threadSection/list": {
    summary: "Lists the sections.",
    params: PageParams,
    result: lazy(() => page(ThreadSection())),
  },
  "threadSection/create": { summary: "Adds a section.", params: SectionFields, result: OneSection },
  "threadSection/update": {
    summary: "Changes a section's name or look.",
    params: lazy(() => SectionFields().extend({ sectionId: z.string() })),
    result: OneSection,
  },
  "threadSection/delete": {
    summary: "Removes a section. Its threads stay.",
    params: lazy(() => z.object({ sectionId: z.string() })),
    result: Empty,
  },
  "thread/section/move": {
    summary: "Puts a thread in a section, at its end or before another thread, or takes it out.",
    params: lazy(() => ThreadRef().extend({ sectionId: z.string().nullable(), beforeThreadId: z.string().nullish() })),
    result: Empty,
  },
  "thread/attachment/add": {
    summary: "Stores up to 64 KiB of JSON with a thread, once for each type and key.",
    params: lazy(() => ThreadRef().extend({ ...AttachmentKey().shape, payload: z.unknown() })),
    result: lazy(() => z.object({ outcome: z.enum(["created", "existing"]), attachment: ThreadAttachment() })),
  },
  "thread/attachment/list": {
    summary: "Lists a thread's attachments.",
    params: lazy(() => ThreadRef().extend(PageParams().shape)),
    result: lazy(() => page(ThreadAttachment())),
  },
  "thread/attachmentOwner/list": {
    summary: "Lists the threads that have an attachment.",
    params: lazy(() => AttachmentKey().extend({ ...PageParams().shape, archived: z.boolean().nullish() })),
    result: lazy(() => page(z.object({ threadId: z.string(), archived: z.boolean() }))),
  },
  "thread/attachment/remove": {
    summary: "Removes an attachment.",
    params: lazy(() => ThreadRef().extend(AttachmentKey().shape)),
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;
