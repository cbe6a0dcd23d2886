export { withEnvFile } from "./env-file.ts";
export { AppServer, type Link, type ServerOptions } from "./server.ts";
export * from "./transports/index.ts";
