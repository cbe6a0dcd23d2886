// Responses and Chat Completions requests go through the `openai` package's client, with our HTTP client as its `fetch`.
// We read the reply's body ourselves. The package's own event parser stops at an event that is not JSON, drops a last event that
// has no blank line after it, and takes time that grows with the square of an event's size.
import { OpenAI } from "openai/client";
import type { APIPromise } from "openai/core/api-promise";
import type { Endpoint } from "../endpoint.ts";
import { postJson, type ReplyBody } from "./post.ts";

/** The client hands a request's `fetchOptions` to its `fetch`, so one client can serve many requests at once. */
interface Sender {
  send: (address: string, body: string) => Promise<ReplyBody>;
}

/** By base URL. */
const clients = new Map<string, OpenAI>();

async function fetch(address: string | URL | Request, init?: RequestInit): Promise<Response> {
  await (init as Sender).send(address as string, init?.body as string);
  return new Response();
}

/** A client that takes nothing from the environment, logs nothing and never retries. */
function createClient(baseURL: string): OpenAI {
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

/** Sends the request that `create` makes with the given options, and throws as `postJson` does. */
export async function postWithOpenAI(
  endpoint: Endpoint,
  signal: AbortSignal,
  create: (client: OpenAI, options: OpenAI.RequestOptions) => APIPromise<unknown>,
): Promise<ReplyBody> {
  const client = clients.get(endpoint.baseUrl) ?? createClient(endpoint.baseUrl);
  clients.set(endpoint.baseUrl, client);
  let reply: Promise<ReplyBody> | undefined;
  // The endpoint's headers replace the client's, which describe this machine, and its query is sent as the user wrote it.
  // The idle limit replaces the client's timeout.
  const sender: Sender = {
    send: (address, body) => {
      const url = new URL(address);
      url.search = endpoint.url.search;
      return (reply = postJson({ ...endpoint, url }, body, signal));
    },
  };
  // The client hides what `fetch` threw, which has the provider's reason and says whether to retry.
  const fault = await create(client, { fetchOptions: sender as object })
    .asResponse()
    .catch((error: unknown) => error);
  if (!reply) throw fault;
  return reply;
}
