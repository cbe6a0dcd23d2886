import { MAX_MESSAGE_BYTES, MAX_MESSAGE_MB, type RpcMessage, UserError } from "@codex/protocol";

/** A response may hold a whole thread, so it can be far larger than a request. This is about V8's longest string. */
export const MAX_RESPONSE_BYTES = 500 * 1024 * 1024;

/** Throws for a message that the server would refuse unread, and so could not answer by its id. */
export function serialised(message: RpcMessage): string {
  const text = JSON.stringify(message);
  if (Buffer.byteLength(text) <= MAX_MESSAGE_BYTES) return text;
  throw new UserError(`The message is larger than ${MAX_MESSAGE_MB} MB. Send less at once, such as fewer images.`);
}
