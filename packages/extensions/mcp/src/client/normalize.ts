// Servers write null for what they leave out, and add keys of their own. The SDK's schemas refuse both.
import { isRecord, parseJson } from "@codex/protocol";
import type { Fetch } from "./fetch.ts";

const ENVELOPE_KEYS = new Set(["jsonrpc", "id", "method", "params", "result", "error"]);

/**
 * Removes the parts of a JSON-RPC message that the SDK would reject. A rejected response leaves its request waiting
 * until the timeout.
 */
export function normalizedMessage(message: unknown): unknown {
  if (!isRecord(message)) return message;
  const kept = Object.entries(message).filter(([key, value]) => ENVELOPE_KEYS.has(key) && value !== null);
  for (const [, value] of kept) if (isRecord(value) && value._meta === null) delete value._meta;
  return Object.fromEntries(kept);
}

/** Does the same for the answers that an HTTP server sends as JSON. */
export function withNormalizedAnswers(fetch: Fetch): Fetch {
  return async (url, init) => {
    const response = await fetch(url, init);
    const { status, headers } = response;
    if (status !== 200 || !headers.get("content-type")?.includes("application/json")) return response;
    const text = await response.text();
    const message = parseJson(text);
    return new Response(isRecord(message) ? JSON.stringify(normalizedMessage(message)) : text, { status, headers });
  };
}

function dropNulls(value: unknown, depth: number): void {
  if (!isRecord(value) || depth === 0) return;
  for (const [key, field] of Object.entries(value)) {
    if (field === null) delete value[key];
    else dropNulls(field, depth - 1);
  }
}

/** Mends the answer to `initialize` in place, and leaves any other message alone. */
export function normalizeHandshake(message: object): void {
  const result = "result" in message ? message.result : null;
  if (!isRecord(result) || !isRecord(result.serverInfo) || !("protocolVersion" in result)) return;
  dropNulls(result, 3);
  result.serverInfo.version ??= "";
}
