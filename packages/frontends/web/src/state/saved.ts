// Values that outlast a reload, and that all tabs share.
import { parseJson } from "@codex/protocol";
import type * as z from "zod";
import { Store } from "./store.ts";
import { notify } from "./toasts.ts";

/** The number is the version of all that the page stores. */
export const STORAGE_PREFIX = "codex.1.";

const stores = new Map<string, unknown>();

function read(key: string): unknown {
  try {
    return parseJson(localStorage.getItem(key) ?? "");
  } catch {
    return undefined; // The browser allows this page no storage.
  }
}

/** One store for each `name`. What is stored and does not fit `schema` reads as `blank`. */
export function savedStore<Value>(name: string, schema: () => z.ZodType<Value>, blank: Value): Store<Value> {
  const known = stores.get(name);
  if (known) return known as Store<Value>;
  const key = STORAGE_PREFIX + name;
  const load = (): Value => schema().safeParse(read(key)).data ?? blank;
  const store = new Store(load());
  let isFromAnotherTab = false;

  store.subscribe(() => {
    if (isFromAnotherTab) return;
    const json = JSON.stringify(store.get());
    try {
      if (json === JSON.stringify(blank)) localStorage.removeItem(key);
      else localStorage.setItem(key, json);
    } catch {
      notify("warning", "The browser has no room to keep this, so a reload would lose it.");
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    isFromAnotherTab = true;
    store.set(load());
    isFromAnotherTab = false;
  });
  stores.set(name, store);
  return store;
}
