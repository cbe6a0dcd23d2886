import { AppServerClient } from "@codex/app-server-client/browser";
import { type Method, type Params, type Result, UserError } from "@codex/protocol";
import { collectQuestions } from "../questions/pending.ts";
import { Store } from "../state/store.ts";
import { pageSocket } from "./socket.ts";

export interface Connection {
  /** The newest client, which stays while the next is being connected. Null before the first. */
  client: AppServerClient | null;
  status: "connecting" | "open" | "lost" | "refused";
}

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 5000;

export const connection = new Store<Connection>({ client: null, status: "connecting" });

export function currentClient(): AppServerClient {
  const { client } = connection.get();
  if (!client) throw new UserError("The server is not connected yet.");
  return client;
}

export async function request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
  return currentClient().request(method, params);
}

/** A browser does not tell why a socket was refused, but the page itself is refused for the same reason. */
async function isTokenRefused(): Promise<boolean> {
  const response = await fetch(`/${location.search}`, { method: "HEAD" }).catch(() => null);
  return response?.status === 401;
}

/** Connects, and does so again after each loss, until the token is refused. */
export async function stayConnected(): Promise<void> {
  const setStatus = (status: Connection["status"]): void => connection.update((old) => ({ ...old, status }));
  for (let delay = FIRST_RETRY_MS; ; delay = Math.min(delay * 2, LAST_RETRY_MS)) {
    const options = { name: "codex-web", optOut: ["turn/diff/updated"] };
    const client = await AppServerClient.connect(pageSocket, options).catch(() => null);
    if (client) {
      collectQuestions(client);
      connection.set({ client, status: "open" });
      await client.lost;
      delay = FIRST_RETRY_MS;
    } else if (await isTokenRefused()) return setStatus("refused");
    setStatus("lost");
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}
