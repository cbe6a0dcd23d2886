import { errorMessage, type Method, type NotificationMethod, type Params, type Result } from "@codex/protocol";
import { useEffect, useRef, useState } from "react";
import { Store, useStore } from "../state/store.ts";
import { attempt } from "../state/toasts.ts";
import { connection } from "./connection.ts";
import { useNotifications } from "./use-notifications.ts";

export interface Query<Data> {
  /** Undefined until the first answer for these parameters. It stays while a newer one is on its way. */
  data: Data | undefined;
  /** With `keepsStale`: the data answers earlier parameters. */
  isStale?: boolean;
  error: string | null;
  reload: () => void;
}

interface QueryOptions {
  /** Notifications after which it is asked again. */
  refreshOn?: NotificationMethod[];
  /** It reaches a network or starts programs, so `refreshAll` passes it over. */
  isCostly?: boolean;
  /** Keeps the last answer while the parameters change, as in a search. */
  keepsStale?: boolean;
}

const SETTLE_MS = 100;
const POLL_MS = 1000;
/** What a user changed in any client. Each counts as a `change` in this one. */
const CHANGES: NotificationMethod[] = ["checkpoint/restored", "memory/changed"];

const revision = new Store(0);

const otherTabs = new BroadcastChannel("changes");

function refreshHere(): void {
  revision.update((count) => count + 1);
}

/** Asks every query on the screen again, and has the browser's other tabs do so. */
export function refreshAll(): void {
  refreshHere();
  otherTabs.postMessage("changed");
}

/** Call once. Files and settings may change in another tab, or while the user is in another program. */
export function followChangesElsewhere(): void {
  otherTabs.addEventListener("message", refreshHere);
  addEventListener("focus", refreshHere);
}

/** For a button that changes something on the server. */
export function change(work: () => Promise<unknown>): void {
  attempt(() => work().finally(refreshAll));
}

/** Asks again a while after each answer, for what no notification tells of. */
export function usePolling<Data>({ data, reload }: Query<Data>, isDue: (data: Data) => boolean): void {
  useEffect(() => {
    const timer = data !== undefined && isDue(data) ? setTimeout(reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [data]);
}

/** The server's answer to a request, kept current. With null for `params`, nothing is asked. */
export function useQuery<M extends Method>(
  method: M,
  params: Params<M> | null,
  { refreshOn = [], isCostly = false, keepsStale = false }: QueryOptions = {},
): Query<Result<M>> {
  const { client } = useStore(connection);
  const sharedRevision = useStore(revision);
  const [ownRevision, setOwnRevision] = useState(0);
  const [answer, setAnswer] = useState<{ key: string; data?: Result<M>; error?: string } | null>(null);
  const timer = useRef<number | null>(null);
  const key = JSON.stringify(params);
  const reload = (): void => setOwnRevision((count) => count + 1);

  useEffect(() => {
    if (!client || params === null) return undefined;
    let isWanted = true;
    client.request(method, params).then(
      (data) => isWanted && setAnswer({ key, data }),
      (error: unknown) => {
        // The banner tells of a lost connection, and what is on the screen can stay.
        if (isWanted && connection.get().status === "open") setAnswer({ key, error: errorMessage(error) });
      },
    );
    return () => void (isWanted = false);
  }, [client, method, key, ownRevision, isCostly ? 0 : sharedRevision]);

  useNotifications(({ method: heard }) => {
    if (!refreshOn.includes(heard) && (isCostly || !CHANGES.includes(heard))) return;
    timer.current ??= window.setTimeout(() => {
      timer.current = null;
      reload();
    }, SETTLE_MS);
  });

  const current = params !== null && (keepsStale || answer?.key === key) ? answer : null;
  return { data: current?.data, isStale: current?.key !== key, error: current?.error ?? null, reload };
}
