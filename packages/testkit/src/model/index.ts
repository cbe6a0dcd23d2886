export type { RecordedRequest, Replies, Reply } from "./script.ts";
export * from "./server.ts";
export {
  applyPatch,
  callTool,
  dropStream,
  httpError,
  rawEvent,
  runCommand,
  runScript,
  say,
  searchWeb,
  stall,
  type Step,
  think,
  usage,
  waitFor,
} from "./steps.ts";
