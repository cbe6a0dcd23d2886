export { AppServerClient, type ClientOptions, type Responder } from "./client.ts";
export { inProcess } from "./in-process.ts";
export * from "./launch-options.ts";
export type { OpenTransport } from "./transport.ts";
export { exitWithin } from "./forced-exit.ts";
export { StopSignals } from "./stop-signals.ts";
export { defaultSocketPath, socketPathOf } from "./address.ts";
export { proxyToSocketFile } from "./proxy.ts";
export { asRemote } from "./remote.ts";
export { runTurn } from "./run-turn.ts";
export { overSocket, type SocketOptions } from "./socket.ts";
export { openInBrowser } from "./open-in-browser.ts";
// For the programs that a front end starts, and the files that it writes, on its own machine.
export {
  launchEnvironment,
  matchesInTime,
  planOutsideLaunch,
  scratchFolder,
  trustedEnvironment,
  writeOutputFile,
} from "@codex/config";
