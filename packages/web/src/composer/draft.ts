// The message being written. Its text is in localStorage, which is written at once; attachments are too large for that.
import { del, get, set } from "idb-keyval";
import * as z from "zod";
import { savedStore, STORAGE_PREFIX } from "../state/saved.ts";
import { Store } from "../state/store.ts";
import { attempt } from "../state/toasts.ts";
import { Attachment } from "./attachments.ts";

export const COMPOSER_ID = "composer";

const attachmentStores = new Map<string, Store<Attachment[]>>();

export function draftText(placeKey: string): Store<string> {
  return savedStore(`draft.${placeKey}`, z.string, "");
}

export function draftAttachments(placeKey: string): Store<Attachment[]> {
  const known = attachmentStores.get(placeKey);
  if (known) return known;
  const key = `${STORAGE_PREFIX}attachments.${placeKey}`;
  const store = new Store<Attachment[]>([]);
  attachmentStores.set(placeKey, store);
  attempt(async () => {
    const saved = z.array(Attachment()).safeParse(await get<unknown>(key)).data ?? [];
    store.subscribe(() => attempt(() => (store.get().length > 0 ? set(key, store.get()) : del(key))));
    store.update((added) => [...saved, ...added]);
  });
  return store;
}

export function focusComposer(): void {
  document.getElementById(COMPOSER_ID)?.focus();
}

/** Puts text in front of what the draft already holds. */
export function restoreDraft(placeKey: string, text: string): void {
  draftText(placeKey).update((rest) => (rest === "" ? text : `${text}\n${rest}`));
  focusComposer();
}
