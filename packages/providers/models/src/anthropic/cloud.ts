// Claude on a cloud, through Anthropic's SDK for that cloud.
import { Readable } from "node:stream";
import type { Anthropic } from "@anthropic-ai/sdk";
import { errorMessage, unlessAborted } from "@codex/protocol";
import type { Endpoint } from "../endpoint.ts";
import type { ReplyBody } from "../http/post.ts";
import { sdkFetch } from "../http/sdk-fetch.ts";
import { ModelError } from "../model-error.ts";
import type { AnthropicBody } from "./request.ts";

export interface CloudClient {
  messages: Pick<Anthropic["messages"], "create">;
}

/** Options that every cloud's client gets. Retries and time limits are ours. */
export interface ClientOptions {
  baseURL: string;
  fetch: typeof fetch;
  maxRetries: 0;
  logLevel: "off";
}

export interface Cloud {
  /** What to do when there are no credentials. */
  advice: string;
  /** The version of the API that `request.ts` is written for. The SDK's own is newer, and not every model takes it. */
  version: string;
  client(options: ClientOptions, endpoint: Endpoint): CloudClient;
}

/** A new client takes headers from this variable. It is set for another program's gateway, and may hold that gateway's key. */
function withoutForeignHeaders(create: () => CloudClient): CloudClient {
  const headers = process.env.ANTHROPIC_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  try {
    return create();
  } finally {
    if (headers !== undefined) process.env.ANTHROPIC_CUSTOM_HEADERS = headers;
  }
}

/** The reply as server-sent events, whatever the cloud's own framing. */
export async function postToCloud(
  cloud: Cloud,
  endpoint: Endpoint,
  body: AnthropicBody,
  signal: AbortSignal,
): Promise<ReplyBody> {
  const sender = sdkFetch(endpoint, signal, ({ chunks, contentType }) => {
    return new Response(Readable.toWeb(Readable.from(chunks)) as ReadableStream, {
      headers: { "content-type": contentType },
    });
  });
  try {
    const options = { baseURL: endpoint.baseUrl, fetch: sender.fetch, maxRetries: 0, logLevel: "off" } as const;
    const headers = { "anthropic-version": cloud.version, "anthropic-beta": endpoint.headers["anthropic-beta"] };
    const client = withoutForeignHeaders(() => cloud.client(options, endpoint));
    const request = client.messages.create(body as Anthropic.MessageCreateParamsStreaming, { headers });
    const response = await unlessAborted(request.asResponse(), signal);
    return {
      contentType: response.headers.get("content-type") ?? "",
      chunks: response.body as AsyncIterable<Uint8Array>,
    };
  } catch (error) {
    await sender.reply;
    const cause = errorMessage(error instanceof Error ? (error.cause ?? error) : error).replace(/\.?\s*$/, "");
    throw new ModelError(`${endpoint.provider.name} has no credentials that it can use (${cause}). ${cloud.advice}`, {
      info: "unauthorized",
    });
  }
}
