import type { LaunchOptions, OpenTransport, ThreadChoice } from "@codex/app-server-client";

export interface TuiOptions extends LaunchOptions {
  server: OpenTransport;
  /** The server is another process, perhaps on another machine. */
  isRemote: boolean;
  /** The first message. */
  prompt?: string;
  /** Unset for a new thread. With `picks`, the user chooses from a list. */
  thread?: ThreadChoice & { picks: boolean; anySource: boolean };
  plain?: boolean;
  /** Only log in, and end with status 0 if that worked. */
  onlyLogsIn?: boolean;
  /** The login is that of `codex login`, which stores a key also where none is needed. */
  login?: { account?: string; withKey?: boolean };
}
