// The message being written. Its text is in localStorage, which is written at once; attachments are too large for that.
import { typedText, type UserInput } from "@codex/protocol";
import { del, get, set } from "idb-keyval";
import * as z from "zod";
import { savedStore, STORAGE_PREFIX } from "../state/saved.ts";
import { Store } from "../state/store.ts";
import { attempt } from "../state/toasts.ts";
import { Attachment, attachmentsIn } from "./attachments.ts";

export const COMPOSER_ID = "composer";

const attachmentStores = new Map<string, Store<Attachment[]>>();

/** A thread's draft has the thread's id as its key. */
export function newThreadKey(folder: string): string {
  return `new.${folder}`;
}

export function draftText(draftKey: string): Store<string> {
  return savedStore(`draft.${draftKey}`, z.string, "");
}

/** Keeps `store` in IndexedDB, and in step with other tabs. */
async function keepSaved(key: string, store: Store<Attachment[]>): Promise<void> {
  const load = async (): Promise<Attachment[]> => z.array(Attachment()).safeParse(await get<unknown>(key)).data ?? [];
  // Unlike localStorage, IndexedDB tells no other tab of a change.
  const otherTabs = new BroadcastChannel(key);
  let loaded: Attachment[] = [];

  const save = async (): Promise<void> => {
    const attachments = store.get();
    if (attachments === loaded) return;
    await (attachments.length > 0 ? set(key, attachments) : del(key));
    otherTabs.postMessage("changed");
  };
  const follow = async (): Promise<void> => {
    loaded = await load();
    store.set(loaded);
  };

  otherTabs.addEventListener("message", () => attempt(follow));
  loaded = await load();
  store.subscribe(() => attempt(save));
  store.update((added) => (added.length > 0 ? [...loaded, ...added] : loaded));
}

export function draftAttachments(draftKey: string): Store<Attachment[]> {
  const known = attachmentStores.get(draftKey);
  if (known) return known;
  const store = new Store<Attachment[]>([]);
  attachmentStores.set(draftKey, store);
  attempt(() => keepSaved(`${STORAGE_PREFIX}attachments.${draftKey}`, store));
  return store;
}

export function focusComposer(): void {
  document.getElementById(COMPOSER_ID)?.focus();
}

/** Puts text in front of what the draft already holds. */
export function restoreDraft(draftKey: string, text: string): void {
  draftText(draftKey).update((rest) => (rest === "" ? text : `${text}\n${rest}`));
  focusComposer();
}

function restoreParts(draftKey: string, text: string, attachments: Attachment[]): void {
  if (text !== "") restoreDraft(draftKey, text);
  if (attachments.length > 0) draftAttachments(draftKey).update((rest) => [...attachments, ...rest]);
}

/** Gives back a message that was sent, with its attachments. */
export function restoreMessage(draftKey: string, input: UserInput[]): void {
  restoreParts(draftKey, typedText(input), attachmentsIn(input));
}

export function moveDraft(fromKey: string, toKey: string): void {
  const [text, attachments] = [draftText(fromKey).get(), draftAttachments(fromKey).get()];
  draftText(fromKey).set("");
  draftAttachments(fromKey).set([]);
  restoreParts(toKey, text, attachments);
}
