import { newId, type ThreadAttachment } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { storedSummary } from "./thread-manage.ts";

function announceAttachment(
  threadId: string,
  attachment: ThreadAttachment,
  operation: "created" | "deleted",
  call: Call,
): void {
  const { id: attachmentId, attachmentType, identityKey } = attachment;
  const params = { threadId, attachmentType, identityKey, attachmentId, operation };
  call.announce({ method: "thread/attachment/updated", params });
}

export const threadFilingHandlers = {
  "threadSection/list": (params, { services }) => pageOf(services.store.annotations.sections(), params, ({ id }) => id),

  "threadSection/create"({ name, appearance = null }, { services }) {
    const section = { id: newId(), name, appearance };
    services.store.annotations.saveSection(section);
    return { section };
  },

  "threadSection/update"({ sectionId, name, appearance }, { services }) {
    const change = { name, ...(appearance !== undefined && { appearance }) };
    return { section: services.store.annotations.changeSection(sectionId, change) };
  },

  "threadSection/delete"({ sectionId }, { services }) {
    services.store.annotations.deleteSection(sectionId);
  },

  async "thread/section/move"({ threadId, sectionId, beforeThreadId }, call) {
    const { meta } = await storedSummary(threadId, call);
    call.services.store.annotations.move(meta.id, sectionId, beforeThreadId ?? null);
    call.announce({ method: "thread/section/changed", params: { threadId, sectionId } });
  },

  async "thread/attachment/add"(params, call) {
    const { annotations } = call.services.store;
    const { meta } = await storedSummary(params.threadId, call);
    const existing = annotations.attachment(meta.id, params);
    if (existing) return { outcome: "existing", attachment: existing };
    const attachment = annotations.attach(meta.id, params, params.payload);
    announceAttachment(meta.id, attachment, "created", call);
    return { outcome: "created", attachment };
  },

  async "thread/attachment/list"(params, { threads, services }) {
    const { summary } = await threads.read(params.threadId, false);
    return pageOf(services.store.annotations.attachments(summary.meta.id), params, ({ id }) => id);
  },

  "thread/attachmentOwner/list"(params, { services: { store } }) {
    const isArchived = store.archiveStates();
    const owners = store.annotations.owners(params).flatMap((threadId) => {
      const archived = isArchived(threadId);
      return archived !== null && archived === (params.archived ?? archived) ? [{ threadId, archived }] : [];
    });
    return pageOf(owners, params, ({ threadId }) => threadId);
  },

  async "thread/attachment/remove"(params, call) {
    const { annotations } = call.services.store;
    const { summary } = await call.threads.read(params.threadId, false);
    const attachment = annotations.attachment(summary.meta.id, params);
    if (!attachment) return;
    annotations.detach(attachment.id);
    announceAttachment(summary.meta.id, attachment, "deleted", call);
  },
} satisfies Partial<Handlers>;
