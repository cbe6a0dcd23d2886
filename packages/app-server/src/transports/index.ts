import type { AppServer } from "../server.ts";
import type { PageOptions } from "./page.ts";
import type { ListenOptions } from "./websocket.ts";

export type { AuthOptions } from "./auth.ts";
export { serveStdio } from "./stdio.ts";
export type { ListenAddress } from "./websocket.ts";

/** Serves WebSocket clients until `stop` aborts, then closes the server. Only these load `ws`. */
export async function serveSockets(server: AppServer, options: ListenOptions): Promise<void> {
  const { serveWebSocket } = await import("./websocket.ts");
  await serveWebSocket(server, options);
}

/** Serves the workbench's files and its WebSocket to a browser. */
export async function serveWorkbench(server: AppServer, options: PageOptions): Promise<void> {
  const { servePage } = await import("./page.ts");
  await servePage(server, options);
}
