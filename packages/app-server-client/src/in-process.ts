import type { ServerOptions } from "@codex/app-server";
import type { OpenTransport } from "./transport.ts";

/** A server of the client's own, in this process. Messages are handled as over a socket, but not serialised. */
export function inProcess(options: ServerOptions): OpenTransport {
  return async (events) => {
    const { AppServer, withEnvFile } = await import("@codex/app-server");
    // Without `env` the server takes the process's, to which the command line has added the file already.
    const env = options.env && (await withEnvFile(options.env));
    const server = new AppServer({ ...options, env });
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
