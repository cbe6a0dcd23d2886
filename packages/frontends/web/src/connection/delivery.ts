// A connection can be lost between a message and its response. Only the server then knows whether the message arrived.
import { RpcError } from "@codex/protocol";
import { connection, request } from "./connection.ts";

function nextChange(): Promise<void> {
  return new Promise((resolve) => {
    const stop = connection.subscribe(() => {
      stop();
      resolve();
    });
  });
}

/** Waits for a connection if there is none. Null if this page will get none again. */
export async function isReceived(threadId: string, clientUserMessageId: string): Promise<boolean | null> {
  while (connection.get().status !== "refused") {
    const changed = nextChange();
    try {
      return (await request("turn/message/check", { threadId, clientUserMessageId })).isReceived;
    } catch (error) {
      // A thread that never got a message is not stored.
      if (error instanceof RpcError) return false;
    }
    await changed;
  }
  return null;
}
