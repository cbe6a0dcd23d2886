import { errorMessage } from "@codex/protocol";
import { useEffect, useRef, useState } from "react";
import { connection } from "../connection/connection.ts";
import { useNotifications } from "../connection/use-notifications.ts";
import type { Query } from "../connection/use-query.ts";
import { forgetQuestions } from "../questions/pending.ts";
import { useStore } from "../state/store.ts";
import { ThreadSession, type ThreadView } from "./session.ts";

/** Follows a thread. After a lost connection the old view stays until the new one is there. */
export function useThread(threadId: string | null): Query<ThreadView> {
  const { client } = useStore(connection);
  const [result, setResult] = useState<{ threadId: string; view?: ThreadView; error?: string } | null>(null);
  const [attempts, setAttempts] = useState(0);
  const reload = (): void => setAttempts((count) => count + 1);
  /** Set once the thread has been archived or deleted, so that a frame which was due does not bring it back. */
  const isGone = useRef(false);

  useEffect(() => {
    if (!client || threadId === null) return undefined;
    let isWanted = true;
    isGone.current = false;
    const opening = ThreadSession.open(client, threadId).then(
      (session) => {
        const show = (): unknown => isWanted && !isGone.current && setResult({ threadId, view: session.view.get() });
        session.view.subscribe(show);
        show();
        return session;
      },
      (error: unknown) => {
        if (isWanted && connection.get().status === "open") setResult({ threadId, error: errorMessage(error) });
      },
    );
    return () => {
      isWanted = false;
      void opening.then((session) => session?.stop());
      forgetQuestions(threadId);
      // It fails only if the connection has gone, and the subscription with it.
      client.request("thread/unsubscribe", { threadId }).catch(() => {});
    };
  }, [client, threadId, attempts]);

  useNotifications(({ method, params }) => {
    const isChanged = method === "thread/reverted" || method === "thread/unarchived";
    if (isChanged && params.threadId === threadId) reload();
    if ((method === "thread/archived" || method === "thread/deleted") && params.threadId === threadId) {
      isGone.current = true;
      setResult({ threadId, error: `It was ${method === "thread/archived" ? "archived" : "deleted"}.` });
    }
  });

  const current = result?.threadId === threadId ? result : null;
  return { data: current?.view, error: current?.error ?? null, reload };
}
