// Responses and Chat Completions requests go through the `openai` package's client, with our HTTP client as its `fetch`.
// We read the raw response. The package's own event parser stops at an event that is not JSON, drops a last event that
// has no blank line after it, and takes time that grows with the square of an event's size.
import { ReadableStream } from "node:stream/web";
import { type ClientOptions, OpenAI } from "openai/client";
import type { APIPromise } from "openai/core/api-promise";
import type { Endpoint } from "../endpoint.ts";
import { postJson, type ReplyBody } from "./post.ts";

/** A client that takes nothing from the environment, logs nothing and never retries. */
function createClient(baseURL: string, fetch: ClientOptions["fetch"]): OpenAI {
  // No option turns this variable off, and the constructor throws if its value is malformed.
  const { OPENAI_CUSTOM_HEADERS: customHeaders } = process.env;
  delete process.env.OPENAI_CUSTOM_HEADERS;
  try {
    const noAccount = { apiKey: "unused", adminAPIKey: null, organization: null, project: null, webhookSecret: null };
    return new OpenAI({ ...noAccount, baseURL, fetch, maxRetries: 0, logLevel: "off" });
  } finally {
    if (customHeaders !== undefined) process.env.OPENAI_CUSTOM_HEADERS = customHeaders;
  }
}

/** Sends the request that `create` makes, and throws as `postJson` does. */
export async function postWithOpenAI(
  endpoint: Endpoint,
  signal: AbortSignal,
  create: (client: OpenAI) => APIPromise<unknown>,
): Promise<ReplyBody> {
  let reply: Promise<ReplyBody> | undefined;
  // The endpoint's headers replace the client's, which describe this machine, and its query is sent as the user wrote it.
  // The idle limit replaces the client's timeout.
  const client = createClient(endpoint.baseUrl, async (address, init) => {
    const url = new URL(address as string);
    url.search = endpoint.url.search;
    reply = postJson({ ...endpoint, url }, init?.body as string, signal);
    const { contentType, chunks } = await reply;
    return new Response(ReadableStream.from(chunks) as BodyInit, { headers: { "content-type": contentType } });
  });
  try {
    const { headers, body } = await create(client).asResponse();
    return { contentType: headers.get("content-type") ?? "", chunks: body as AsyncIterable<Uint8Array> };
  } catch (error) {
    // The client hides what `fetch` threw, which has the provider's reason and says whether to retry.
    await reply;
    throw error;
  }
}
