// A provider's SDK addresses and signs a request, and our HTTP client sends it. So proxies, certificates, limits and
// the wording of failures are the same for every provider.
import type { Endpoint } from "../endpoint.ts";
import { queryWith } from "../query.ts";
import { postJson, type ReplyBody } from "./post.ts";

export interface SdkFetch {
  fetch: typeof fetch;
  /** Unset until the SDK has called `fetch`. An SDK hides what `fetch` threw, so this is the place to look. */
  reply?: Promise<ReplyBody>;
}

/** `respond` makes what the SDK gets back. */
export function sdkFetch(endpoint: Endpoint, signal: AbortSignal, respond: (reply: ReplyBody) => Response): SdkFetch {
  const sender: SdkFetch = {
    async fetch(address, init) {
      const url = new URL(address instanceof Request ? address.url : address);
      url.search = queryWith(url, endpoint.provider.query);
      const headers = { ...endpoint.headers, ...Object.fromEntries(new Headers(init?.headers)) };
      sender.reply = postJson({ ...endpoint, url, headers }, init?.body as string, signal);
      return respond(await sender.reply);
    },
  };
  return sender;
}
