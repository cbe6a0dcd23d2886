export { AppServer, type Link, type ServerOptions } from "./server.ts";
export { serveStdio } from "./transports/stdio.ts";
