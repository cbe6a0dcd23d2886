import type { ServerOptions } from "@codex/app-server";
import type { OpenTransport } from "./transport.ts";

/** A server of the client's own, in this process. Messages take the same road as over a socket, unserialised. */
export function inProcess(options: ServerOptions): OpenTransport {
  return async (events) => {
    const { AppServer } = await import("@codex/app-server");
    const server = new AppServer(options);
    const link = server.connect((message) => events.message(message));
    return {
      inProcess: true,
      send: (message) => link.receive(message),
      async close() {
        link.close();
        await server.close();
      },
    };
  };
}
