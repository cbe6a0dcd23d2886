// An earlier version stored one draft for the new threads of all projects.
import { del, get } from "idb-keyval";
import * as z from "zod";
import { STORAGE_PREFIX } from "../state/saved.ts";
import { draftChoices, FULL_ACCESS } from "../thread/choices.ts";
import { Attachment } from "./attachments.ts";
import { draftAttachments, draftText, newThreadKey, restoreDraft } from "./draft.ts";

const SHARED_KEY = "new";

/** Gives that draft to `folder`. Full access may have been meant for another project, so it has to be chosen again. */
export async function adoptSharedDraft(folder: string): Promise<void> {
  const key = newThreadKey(folder);
  const text = draftText(SHARED_KEY).get();
  if (text !== "") {
    restoreDraft(key, text);
    draftText(SHARED_KEY).set("");
  }
  const choices = draftChoices(SHARED_KEY).get();
  if (Object.keys(choices).length > 0) {
    const permissions = choices.permissions === FULL_ACCESS ? undefined : choices.permissions;
    draftChoices(key).update((own) => ({ ...choices, permissions, ...own }));
    draftChoices(SHARED_KEY).set({});
  }
  const storedAs = `${STORAGE_PREFIX}attachments.${SHARED_KEY}`;
  const attachments = z.array(Attachment()).safeParse(await get<unknown>(storedAs)).data;
  if (!attachments) return;
  draftAttachments(key).update((own) => [...attachments, ...own]);
  await del(storedAs);
}
