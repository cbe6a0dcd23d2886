export type SandboxMode = "read-only" | "workspace-write" | "danger-full-access";
export type ApprovalPolicy = "never" | "on-request" | "untrusted" | "always";

export interface CodexOptions extends ThreadOptions {
  /** In place of `~/.codex`. */
  home?: string;
  /** In place of `process.env`, for keys and for commands. */
  env?: Record<string, string | undefined>;
}

/** What is not set comes from `CodexOptions`, and then from the config. */
export interface ThreadOptions {
  /** The working folder. By default, the process's. */
  workspace?: string;
  /** A name, an alias, or `provider/model`. */
  model?: string;
  sandbox?: SandboxMode;
  approvalPolicy?: ApprovalPolicy;
  /** Added to the base instructions. */
  instructions?: string;
  /** Config values by dotted key, as with `-c`. */
  config?: Record<string, unknown>;
  /** Store nothing. Such a thread has no trajectory. */
  ephemeral?: boolean;
  tools?: Tool[];
  /** Sees each call before the policy does. Return `{ reject }` to stop it; if this throws, it is stopped too. */
  onToolCall?: (call: ToolCall) => Awaitable<{ reject: string } | undefined | void>;
  /** Answers where the policy would ask a user. Without it, the answer is no. */
  onApproval?: (request: ApprovalRequest) => Awaitable<boolean>;
}

export type Awaitable<Value> = Value | Promise<Value>;

/** It runs in your process, with no sandbox. */
export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema, which the model is shown. Nothing checks the input against it. */
  parameters?: Record<string, unknown>;
  /** The model gets a string as it is, anything else as JSON, and the message of what is thrown. */
  run(input: Record<string, unknown>, context: { signal: AbortSignal }): unknown;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
}

export type ApprovalRequest =
  | { kind: "command"; command: string; cwd: string; reason: string | null }
  | { kind: "fileChange"; changes: { path: string; diff: string }[]; reason: string | null };

export interface RunOptions {
  /** Paths of images, or of text files to quote in the message. */
  attachments?: string[];
  /** A JSON Schema for the final message. */
  outputSchema?: Record<string, unknown>;
  /** Cancels the turn. */
  signal?: AbortSignal;
  maxSteps?: number;
  maxCostUsd?: number;
  timeoutMs?: number;
}

/** As in the app-server's protocol: `agentMessage`, `commandExecution`, `fileChange` and so on. */
export interface Item {
  type: string;
  id: string;
  [field: string]: unknown;
}

export interface Usage {
  inputTokens: number;
  cachedInputTokens: number;
  outputTokens: number;
}

export interface RunResult {
  status: "completed" | "interrupted" | "failed";
  /** The model's last message. */
  text: string;
  error: string | null;
  items: Item[];
  usage: Usage;
  /** Null where the model's price is unknown. */
  costUsd: number | null;
}

/** Later releases may add types. */
export type RunEvent =
  | { type: "text"; delta: string }
  | { type: "itemStarted" | "itemCompleted"; item: Item }
  | { type: "warning"; message: string }
  | { type: "done"; result: RunResult };

export interface TrajectoryTurn {
  meta: { thread_id: string; turn_id: string; started_at: string | null; completed_at: string | null; outcome: string };
  steps: {
    index: number;
    action: string;
    input: unknown;
    observation: string | null;
    started_at: string | null;
    duration_ms: number | null;
  }[];
}

export interface Thread {
  readonly id: string;
  /** Runs one turn. It resolves also if the turn fails, and rejects only if it cannot start. */
  run(prompt: string, options?: RunOptions): Promise<RunResult>;
  /** The same as it happens. `done` comes last, and leaving the loop early cancels the turn. */
  stream(prompt: string, options?: RunOptions): AsyncIterable<RunEvent>;
  cancel(): void;
  trajectory(): Promise<TrajectoryTurn[]>;
}

export interface Codex {
  startThread(options?: ThreadOptions): Promise<Thread>;
  resumeThread(id: string, options?: ThreadOptions): Promise<Thread>;
  /** Ends every turn and command. */
  close(): Promise<void>;
}

export type StartCodex = (options?: CodexOptions) => Promise<Codex>;
