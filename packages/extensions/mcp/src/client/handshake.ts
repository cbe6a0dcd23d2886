// Finds the revision and the transport that a server speaks.
//
// Revisions up to 2025-11-25 open with `initialize`, and 2026-07-28 with `server/discover`. We try `initialize` first,
// since many an older server crashes or hangs on a method that it does not know.
import { RPC_ERROR, UserError } from "@codex/protocol";
import type { Client, Transport } from "@modelcontextprotocol/client";
import type { Fetch } from "./fetch.ts";
import * as sdk from "./sdk.lazy.ts";

const CURRENT_REVISION = "2026-07-28";
const PREVIOUS_REVISION = "2025-11-25";
/** For a server that already works with the previous revision. */
const UPGRADE_MS = 3000;
const REFUSALS = [400, 404, 405];

export interface Link {
  client: Client;
  transport: Transport;
}

/** With no `revision` it sends `initialize`. A transport serves one attempt. */
export type Connect = (transport: Transport, revision?: string, timeoutMs?: number) => Promise<Link>;

/** The current revision resumes no stream, and the SDK would leave the request of a broken one waiting. */
class CurrentHttpTransport extends sdk.StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<Transport["send"]>): Promise<void> {
    if (!("method" in message && "id" in message)) return super.send(message, options);
    const error = { code: RPC_ERROR.internal, message: "The connection ended before the answer." };
    // The SDK ignores a second answer to a request.
    const fail = (): void => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd: options?.onRequestStreamEnd ?? fail });
  }
}

export async function openStdio(newTransport: () => Transport, connect: Connect): Promise<Link> {
  const first = newTransport();
  try {
    return await connect(first);
  } catch (refusal) {
    if (!(refusal instanceof sdk.ProtocolError)) throw refusal;
    // Its process may hold a port or a lock.
    await first.close();
    return connect(newTransport(), CURRENT_REVISION).catch(() => Promise.reject(refusal));
  }
}

export async function openHttp(url: URL, fetch: Fetch, connect: Connect): Promise<Link> {
  const current = (timeoutMs?: number): Promise<Link> =>
    connect(new CurrentHttpTransport(url, { fetch }), CURRENT_REVISION, timeoutMs);
  let older: Link;
  try {
    older = await connect(new sdk.StreamableHTTPClientTransport(url, { fetch }));
  } catch (refusal) {
    if (refusal instanceof sdk.ProtocolError) return current().catch(() => Promise.reject(refusal));
    if (!(refusal instanceof sdk.SdkHttpError && REFUSALS.includes(refusal.status))) throw refusal;
    return current().catch((error: unknown) => {
      if (error instanceof sdk.ProtocolError) throw error;
      return connect(new sdk.SSEClientTransport(url, { fetch })).catch(() => {
        throw new UserError(`It speaks neither streamable HTTP (status ${refusal.status}) nor SSE at that url.`);
      });
    });
  }
  // With no session, a server needs the current revision to ask a question or to announce a change.
  if (older.transport.sessionId || older.client.getNegotiatedProtocolVersion() !== PREVIOUS_REVISION) return older;
  const newer = await current(UPGRADE_MS).catch(() => null);
  if (newer) await older.transport.close();
  return newer ?? older;
}
