export { AppServerClient, type ClientOptions, type Responder } from "./client.ts";
export { inProcess } from "./in-process.ts";
export * from "./launch-options.ts";
export * from "./terminal-text.ts";
export type { OpenTransport } from "./transport.ts";
export { StopSignals } from "./stop-signals.ts";
export { ThreadState } from "./thread-state.ts";
