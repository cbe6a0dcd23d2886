import { MAX_MESSAGE_BYTES, MAX_MESSAGE_MB, type RpcMessage, UserError } from "@codex/protocol";

/** Throws for a message that the server would refuse unread, and so could not answer by its id. */
export function serialised(message: RpcMessage): string {
  const text = JSON.stringify(message);
  if (new Blob([text]).size <= MAX_MESSAGE_BYTES) return text;
  throw new UserError(`The message is larger than ${MAX_MESSAGE_MB} MB. Send less at once, such as fewer images.`);
}
