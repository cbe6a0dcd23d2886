import { useRef } from "react";
import { useStore } from "../state/store.ts";
import { attempt } from "../state/toasts.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { type Attachment, readAttachment } from "./attachments.ts";
import { draftAttachments, draftText } from "./draft.ts";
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

  /** The draft is cleared only once the server has it, and what was typed meanwhile stays. */
  const send = async (): Promise<void> => {
    const [sentText, sentFiles] = [textStore.get(), attachmentStore.get()];
    if (isSending.current || (sentText.trim() === "" && sentFiles.length === 0)) return;
    isSending.current = true;
    try {
      await submit(context, sentText, sentFiles);
      textStore.update((now) => (now.startsWith(sentText) ? now.slice(sentText.length) : now));
      attachmentStore.update((now) => now.filter((each) => !sentFiles.includes(each)));
    } finally {
      isSending.current = false;
    }
  };

  const attach = async (file: File): Promise<void> => {
    const attachment = await readAttachment(file);
    attachmentStore.update((all) => [...all, attachment]);
  };

  return {
    text,
    attachments,
    isEmpty: text.trim() === "" && attachments.length === 0,
    setText: (value) => textStore.set(value),
    attach: (files) => [...files].forEach((file) => attempt(() => attach(file))),
    detach: (attachment) => attachmentStore.update((all) => all.filter((each) => each !== attachment)),
    send: () => attempt(send),
  };
}
