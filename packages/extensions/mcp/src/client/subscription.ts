import { setTimeout as sleep } from "node:timers/promises";
import type { Client, McpSubscription } from "@modelcontextprotocol/client";

const ACKNOWLEDGEMENT_MS = 5000;
const FIRST_PAUSE_MS = 250;
const MAX_PAUSE_MS = 60_000;

/**
 * From revision 2026-07-28 on, a server announces changes only on a stream that the client asks for. This keeps one
 * open until `closed`, and resolves after the first attempt. `onGap` is called when a change may have been missed.
 */
export async function subscribeToTools(client: Client, closed: AbortSignal, onGap: () => void): Promise<void> {
  const listen = (): Promise<McpSubscription | null> =>
    client.listen({ toolsListChanged: true }, { timeout: ACKNOWLEDGEMENT_MS }).catch(() => null);
  const keepOpen = async (subscription: McpSubscription | null): Promise<void> => {
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
      await subscription?.closed;
      await sleep(pauseMs, null, { signal: closed, ref: false });
      subscription = await listen();
      if (subscription) onGap();
    }
  };
  // It rejects when the connection is closed.
  keepOpen(await listen()).catch(() => {});
}
