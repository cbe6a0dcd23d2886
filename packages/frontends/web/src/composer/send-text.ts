import { newId, textInput, type UserInput } from "@codex/protocol";
import { request } from "../connection/connection.ts";
import { Store } from "../state/store.ts";

/** Messages that the server has, and that their turn may not have taken up yet. */
export const steering = new Store<{ turnId: string; clientId: string; text: string }[]>([]);

/** Starts a turn, or steers the running one. */
export async function sendText(threadId: string, text: string, attached: UserInput[] = []): Promise<void> {
  const clientId = newId();
  const input = text === "" ? attached : [textInput(text), ...attached];
  const { turn } = await request("turn/start", { threadId, input, clientUserMessageId: clientId });
  steering.update((all) => [...all.filter(({ turnId }) => turnId === turn.id), { turnId: turn.id, clientId, text }]);
}
