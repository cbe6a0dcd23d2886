// Keeps a message that was sent from staying in the composer, whatever befalls the connection or the page meanwhile.
import { type Infer, lazy, newId, RpcError } from "@codex/protocol";
import * as z from "zod";
import { draftAttachments, draftText } from "../composer/draft.ts";
import { connection } from "../connection/connection.ts";
import { isReceived } from "../connection/delivery.ts";
import { savedStore } from "../state/saved.ts";
import type { Store } from "../state/store.ts";

const SentDraft = lazy(() =>
  z.object({
    threadId: z.string(),
    clientId: z.string(),
    draftKey: z.string(),
    text: z.string(),
    attachmentNames: z.array(z.string()),
  }),
);
type SentDraft = Infer<typeof SentDraft>;

/** What a message was written as. */
export type DraftContent = Pick<SentDraft, "draftKey" | "text" | "attachmentNames">;

/** The drafts that were sent and have had no response. */
function unconfirmed(): Store<SentDraft[]> {
  return savedStore("unconfirmed", () => z.array(SentDraft()), []);
}

function forget(clientId: string): void {
  unconfirmed().update((all) => all.filter((each) => each.clientId !== clientId));
}

/** Calls `send` once. Resolves if the server has the message, even though its response was lost. */
export async function deliver(
  threadId: string,
  send: (clientId: string) => Promise<unknown>,
  draft?: DraftContent,
): Promise<void> {
  const clientId = newId();
  const couldArrive = connection.get().status === "open";
  if (draft) unconfirmed().update((all) => [...all, { threadId, clientId, ...draft }]);
  try {
    await send(clientId);
    forget(clientId);
  } catch (error) {
    const hasArrived = couldArrive && !(error instanceof RpcError) && (await isReceived(threadId, clientId));
    if (hasArrived !== null) forget(clientId);
    if (!hasArrived) throw error;
  }
}

/** Call as the page loads. It clears the drafts that an earlier page sent before it was closed or reloaded. */
export async function clearSentDrafts(): Promise<void> {
  for (const { threadId, clientId, draftKey, text, attachmentNames } of unconfirmed().get()) {
    // They take a moment to load, as does the answer.
    const attachments = draftAttachments(draftKey);
    const hasArrived = await isReceived(threadId, clientId);
    if (hasArrived === null) return;
    forget(clientId);
    if (!hasArrived) continue;
    draftText(draftKey).update((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    attachments.update((all) => all.filter(({ name }) => !attachmentNames.includes(name)));
  }
}
