// The part of this package that a browser can load: nothing here may reach a module of Node.
export { AppServerClient } from "./client.ts";
export type { OpenTransport } from "./transport.ts";
export { serialised } from "./wire.ts";
