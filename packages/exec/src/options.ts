import type { LaunchOptions, OpenTransport, ThreadChoice } from "@codex/app-server-client";

export interface ExecOptions extends LaunchOptions {
  server: OpenTransport;
  /** As given on the command line: `-` or nothing means standard input. */
  prompt?: string;
  /** Unset for a new thread. */
  thread?: ThreadChoice;
  skipGitRepoCheck: boolean;
  outputSchemaFile?: string;
  lastMessageFile?: string;
  json: boolean;
  color: "always" | "never" | "auto";
}
