import type { AppServer } from "../server.ts";
import type { ListenOptions } from "./websocket.ts";

export type { AuthOptions } from "./auth.ts";
export { serveStdio } from "./stdio.ts";
export type { ListenAddress } from "./websocket.ts";

/** Serves WebSocket clients until `stop` aborts, then closes the server. Only this loads `ws`. */
export async function serveSockets(server: AppServer, options: ListenOptions): Promise<void> {
  const { serveWebSocket } = await import("./websocket.ts");
  await serveWebSocket(server, options);
}
