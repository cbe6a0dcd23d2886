import { errorMessage } from "@codex/protocol";
import { useRef } from "react";
import { refreshAll } from "../connection/use-query.ts";
import { useStore } from "../state/store.ts";
import { attempt, notify } from "../state/toasts.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { type Attachment, readAttachment } from "./attachments.ts";
import { draftAttachments, draftText, moveDraft } from "./draft.ts";
import { submit } from "./submit.ts";

interface Draft {
  text: string;
  attachments: Attachment[];
  isEmpty: boolean;
  setText: (text: string) => void;
  attach: (files: Iterable<File>) => void;
  detach: (attachment: Attachment) => void;
  send: () => void;
}

export function useDraft(context: WorkContext): Draft {
  const textStore = draftText(context.key);
  const attachmentStore = draftAttachments(context.key);
  const text = useStore(textStore);
  const attachments = useStore(attachmentStore);
  const isSending = useRef(false);
  /** Settles when the files that were given so far have been read. */
  const reading = useRef(Promise.resolve());

  /** The draft is cleared only once the server has it, and what was typed meanwhile stays. */
  const sendAndClear = async (sentText: string, sentFiles: Attachment[]): Promise<void> => {
    let nextKey = context.key;
    const inThread: WorkContext["inThread"] = (work) => context.inThread((threadId) => work((nextKey = threadId)));
    await submit({ ...context, inThread }, sentText, sentFiles);
    textStore.update((now) => (now.startsWith(sentText) ? now.slice(sentText.length) : now));
    attachmentStore.update((now) => now.filter((each) => !sentFiles.includes(each)));
    // What was typed while a thread started is that thread's next message.
    if (nextKey !== context.key) moveDraft(context.key, nextKey);
  };

  const send = async (): Promise<void> => {
    if (isSending.current) return;
    isSending.current = true;
    try {
      const typed = textStore.get();
      await reading.current;
      const files = attachmentStore.get();
      if (typed.trim() !== "" || files.length > 0) await sendAndClear(typed, files);
    } catch (error) {
      // What it failed for, such as a folder that is gone, may have a way out on the screen.
      refreshAll();
      throw error;
    } finally {
      isSending.current = false;
    }
  };

  /** One after the other, so that they keep their order. One that is refused does not hold back the rest. */
  const attach = (files: Iterable<File>): void => {
    for (const file of files)
      reading.current = reading.current
        .then(() => readAttachment(file))
        .then(
          (attachment) => attachmentStore.update((all) => [...all, attachment]),
          (error: unknown) => notify("error", errorMessage(error)),
        );
  };

  return {
    text,
    attachments,
    isEmpty: text.trim() === "" && attachments.length === 0,
    setText: (value) => textStore.set(value),
    attach,
    detach: (attachment) => attachmentStore.update((all) => all.filter((each) => each !== attachment)),
    send: () => attempt(send),
  };
}
