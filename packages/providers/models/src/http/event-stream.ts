// Splits a reply into JSON texts, in the batches in which they arrive.
import { createParser } from "eventsource-parser";
import { displayUrl, type Endpoint } from "../endpoint.ts";
import { ModelError } from "../model-error.ts";
import { endlessFailure, MAX_EVENT_BYTES } from "../reply-limits.ts";
import type { ReplyBody } from "./post.ts";

/** The data of server-sent events. */
export async function* readEvents({ contentType, chunks }: ReplyBody, endpoint: Endpoint): AsyncGenerator<string[]> {
  const batch: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => batch.push(data) });
  const decoder = new TextDecoder();
  let sawEvent = false;
  let unparsed = 0;
  for await (const chunk of chunks) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    unparsed = batch.length > 0 ? 0 : unparsed + chunk.length;
    if (unparsed > MAX_EVENT_BYTES) throw endlessFailure("event");
    sawEvent ||= batch.length > 0;
    yield batch.splice(0);
  }
  // Some servers leave out the blank line after the last event.
  parser.feed("\n\n");
  if (batch.length > 0) yield batch;
  else if (!sawEvent && /json|html/.test(contentType)) {
    const message = `${displayUrl(endpoint)} did not answer with a stream of events. Check base_url and wire_api.`;
    throw new ModelError(message, { info: "badRequest" });
  }
}

export async function* readJsonLines({ chunks }: ReplyBody): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + (lines[0] ?? "");
    unfinished = lines.pop() ?? "";
    if (unfinished.length > MAX_EVENT_BYTES) throw endlessFailure("event");
    yield lines.filter((line) => line.trim() !== "");
  }
  if (unfinished.trim() !== "") yield [unfinished];
}
