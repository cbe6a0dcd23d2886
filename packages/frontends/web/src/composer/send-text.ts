import { textInput, type UserInput } from "@codex/protocol";
import { request } from "../connection/connection.ts";
import { Store } from "../state/store.ts";
import { deliver, type DraftContent } from "../thread/sent-drafts.ts";
import { openSessions } from "../thread/session.ts";

export const sentMessageCount = new Store(0);

/** Starts a turn, or steers the running one. A new thread has no session until its first message is sent. */
export async function sendText(
  threadId: string,
  text: string,
  attached: UserInput[] = [],
  draft?: DraftContent,
): Promise<void> {
  const input = text === "" ? attached : [textInput(text), ...attached];
  const send = (clientUserMessageId: string): Promise<unknown> =>
    openSessions.get(threadId)?.send(input, clientUserMessageId) ??
    request("turn/start", { threadId, input, clientUserMessageId, attachFiles: true });
  await deliver(threadId, send, draft);
  sentMessageCount.update((count) => count + 1);
}
