import type { LaunchOptions, OpenTransport, ThreadChoice } from "@codex/app-server-client";
import type { ReviewTarget, TurnLimits } from "@codex/protocol";

export interface ExecOptions extends LaunchOptions {
  server: OpenTransport;
  /** As given on the command line: `-` or nothing means standard input. */
  prompt?: string;
  /** Unset for a new thread. */
  thread?: ThreadChoice;
  /** Review instead of working. `prompt` stands for the target that the prompt describes. */
  review?: ReviewTarget | "prompt";
  /** Print a review as one document, in place of its text. */
  reviewFormat?: "json" | "sarif";
  /** Fail on a finding with this priority or a more urgent one. */
  failOn?: number;
  failOnRefusal?: boolean;
  /** The prompt is a goal for a team. */
  team?: boolean;
  /** The prompt is a goal to pursue, or there is none and a stored goal goes on. */
  goal?: { verify: string[]; maxRounds?: number } | { id: number };
  limits: TurnLimits;
  /** The ports of servers in the sandbox that are to be opened on 127.0.0.1. */
  forwardedPorts?: number[];
  skipGitRepoCheck: boolean;
  outputSchemaFile?: string;
  lastMessageFile?: string;
  json: boolean;
  color: "always" | "never" | "auto";
}
