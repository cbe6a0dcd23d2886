// A model that is caught in a loop may never end its reply. Each limit is several times what the longest real one needs.
import { ModelError } from "./model-error.ts";

const MB = 1024 * 1024;

/** Text, reasoning and the arguments of calls. */
export const MAX_CONTENT_BYTES = 8 * MB;
export const MAX_ITEMS = 10_000;
/** The last event of a reply may repeat all of it, and the request's instructions and tools. */
export const MAX_EVENT_BYTES = 32 * MB;
/** All that is sent, with the wrapping around each token. */
export const MAX_STREAM_BYTES = 128 * MB;

const EXCESS = {
  content: `more than ${MAX_CONTENT_BYTES / MB} MB of text`,
  items: `more than ${MAX_ITEMS} messages and calls`,
  event: `more than ${MAX_EVENT_BYTES / MB} MB in one event`,
  stream: `more than ${MAX_STREAM_BYTES / MB} MB of events`,
};

/** Another attempt would cost as much, and most likely end the same way. */
export function endlessFailure(limit: keyof typeof EXCESS): ModelError {
  return new ModelError(
    `The model's reply was stopped because it is too long: ${EXCESS[limit]}. Ask in another way, or choose another model.`,
    { info: "other", isEndless: true },
  );
}
