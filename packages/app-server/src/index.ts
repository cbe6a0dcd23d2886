export { AppServer, type Link, type ServerOptions } from "./server.ts";
