import type { FileEdit, Overwrite, Unmask } from "@codex/apply-patch";
import type { AccessRequest } from "@codex/policy";
import type { Confinement, ItemOf, LazySchema, PlanStep } from "@codex/protocol";
import type { Blocked } from "./commands/blocked.ts";

/** A fault that the model can put right. Its message becomes the call's result, so it says what to try next. */
export class ToolError extends Error {}

/** The items by which a front end shows a call. */
export type ToolItem = ItemOf<
  "collabAgentToolCall" | "commandExecution" | "fileChange" | "imageView" | "dynamicToolCall" | "mcpToolCall"
>;

/** What a call needs to be allowed. */
export type Access = AccessRequest;

/** How a running call keeps the front end informed. */
export interface Reporter {
  /** More output of the call's own command item. */
  output(text: string): void;
  /** The model typed into a command that an earlier call started. */
  terminalInput(itemId: string, processId: string, stdin: string): void;
  plan(explanation: string | null, steps: PlanStep[]): void;
}

/** A call that a tool makes to another. */
export interface InnerCall {
  /** Unique in the thread. It becomes the id of the call's item. */
  callId: string;
  name: string;
  /** An object of arguments, or the text for a tool that takes plain text. */
  input: unknown;
  /** Stops this call alone. */
  signal: AbortSignal;
}

/** How a call ended. Unless it completed, `text` says why not. */
export interface CallOutcome extends Pick<ToolResult, "text" | "images" | "value"> {
  status: "completed" | "failed" | "declined";
  /** What extensions added for the model to know. */
  notes: string[];
}

export interface CallContext {
  /** The call's id, which is also the id of its item. */
  callId: string;
  /** The thread's working folder. Relative paths start here. */
  cwd: string;
  /**
   * Aborts when the turn is interrupted. A tool then stops its work and returns what it has. Each running call listens
   * to it, so its owner lifts Node's limit of ten listeners.
   */
  signal: AbortSignal;
  report: Reporter;
  /** Whether a real path is hidden from tools. */
  isHidden: (path: string) => boolean;
  /** For edits: turns the masks that the model was shown back into the secrets that a file holds. */
  unmask?: Unmask;
  /** For edits: throws a `ToolError` if the caller does not know what the write would destroy. */
  checkOverwrite?: (overwrite: Overwrite) => void;
  codexHome: string;
  /** The thread's own sandbox, which no approval or rule has widened. Null where it has none. */
  confinement: Confinement | null;
  /**
   * Calls another tool through the orchestrator, as the model's own calls go, and never rejects. Only the caller gets
   * the result. It may be used after the caller's `run` has returned, but all such calls must be over when the turn
   * ends.
   */
  callTool: (call: InnerCall) => Promise<CallOutcome>;
}

export interface ToolResult {
  /** What the model is told. */
  text: string;
  /** Data URLs of images for the model to see. */
  images?: string[];
  /** The result as JSON data, for a caller that is a program. */
  value?: unknown;
  /** The action's item in its final state. A promise, which never rejects, where the work outlives the call. */
  item?: ToolItem | Promise<ToolItem>;
  edits?: FileEdit[];
  /** What the sandbox kept a command from doing. */
  blocked?: Blocked[];
}

/** A call that has been worked out but not yet done. */
export interface Action {
  access: Access;
  /** Shown from before any approval. If `run` throws or never starts, the orchestrator completes it. */
  item?: ToolItem;
  /** For a call with no item: what the user is told could not be done if it fails, such as "change a.txt". */
  attempt?: string;
  /** Does the work. `confinement` is null where the user chose, or approved, running with no sandbox. */
  run(confinement: Confinement | null): ToolResult | Promise<ToolResult>;
}

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: LazySchema<Input>;
  /** The JSON Schema to show the model, for a tool that is defined elsewhere and checks its own input. */
  parameters?: Record<string, unknown>;
  /** The TypeScript type of a result's `value`, for a tool that gives one. */
  valueType?: string;
  /** Listed by name only, until the model asks for it. */
  deferred?: boolean;
  /** It lacks something that it needs, so it is not offered. A call still runs, and learns what is missing. */
  isUnavailable?: boolean;
  /** A Lark grammar, for a tool whose only parameter is the string `input` and that models may call with plain text. */
  grammar?: string;
  /** True if a call changes nothing, so that it may run beside others. */
  readOnly: boolean;
  /** Works out what the call would do, and changes nothing. Throws `ToolError` for a call that cannot work. */
  prepare(input: Input, context: CallContext): Action | Promise<Action>;
}

/** Ties the type of `prepare`'s input to the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}
