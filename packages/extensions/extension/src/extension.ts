import type { Access, Tool, ToolResult } from "@codex/tools";
import type { TokenUsage, Turn, UserInput } from "@codex/protocol";
import type { CallPort, ChangePort, ThreadPort, TurnPort } from "./ports.ts";

/** A capability. One instance serves all threads of a process. */
export interface Extension {
  /** Names it in warnings. */
  name: string;
  /** Called as a thread is loaded, so it must be quick. Null if it has no part in this thread. */
  join(thread: ThreadPort): Participant | null;
}

/** A part of the prompt that an extension supplies. It is sent again whenever its text changes. */
export interface Section {
  /** How every version of the text begins, such as an opening tag. */
  marker: string;
  text: string;
  /** True for a default, which is sent only to replace an earlier version. */
  isDefault?: boolean;
  /** True if it is sent only with the full built-in prompt, and not to a small model or with custom instructions. */
  extendsBasePrompt?: boolean;
}

export interface ToolUse {
  callId: string;
  name: string;
  /** As the tool's schema gave it. */
  input: unknown;
  access: Access;
}

/** Gives all calls of the reply that a call belongs to, as far as they are known. Those calls share one such function. */
export type CallBatch = () => Promise<ToolUse[]>;

export interface Verdict {
  /** Stops the message or call. For a call, the model gets this as its result. */
  refusal?: string;
  /** More for the model to know. */
  context?: string;
}

export interface MessageVerdict extends Verdict {
  /**
   * Tools to call once the message is taken, under the policy. The model gets each result with its `label`.
   * A call that reads a `file` is left out if the message has attached that already.
   */
  calls?: { label: string; name: string; input: unknown; file?: string }[];
}

export interface CallVerdict extends Verdict {
  /** Replaces the call's. */
  input?: unknown;
  /** What the call would destroy for good. It then needs the user's approval. */
  caution?: string;
  /** Has the user asked, or skips a question that is not about leaving the sandbox. `origin` says who wants that. */
  rule?: { decision: "allow" | "ask"; origin: string };
}

/** Takes parts out of a message as it streams. Both return the text to show. */
export interface TextFilter {
  push(delta: string): string;
  end(): string;
}

/** How one request to the model ended. */
export interface RequestEnd {
  status: "completed" | "failed" | "aborted";
  error: string | null;
  usage: TokenUsage | null;
}

export interface RequestVerdict {
  /** Ends the turn, with this as its error. */
  refusal?: string;
  onEnd?(end: RequestEnd): void | Promise<void>;
}

/** Called when the call has ended, in whatever way. */
export type AfterChange = () => void | Promise<void>;

/** The tools that a model is about to be told of. */
export interface ToolOffer {
  model: string;
  /** Those that it would be shown in full. */
  shown: Tool[];
  /** Those that it would have to search for. */
  deferred: Tool[];
}

type Maybe<Answer> = Answer | undefined | Promise<Answer | undefined>;

/**
 * An extension's part in one thread, in the order of a turn. Except in `ready`, what a method throws becomes a warning,
 * and the turn goes on. A `UserError` is shown as it is.
 */
export interface Participant {
  /** The thread does not open until this resolves, nor at all if it rejects. */
  ready?(): Promise<void>;
  beginTurn?(turn: TurnPort): void | Promise<void>;
  /** `budgetBytes` is what a whole request may hold, of which a section should take a small share. */
  sections?(turn: TurnPort, budgetBytes: number): Maybe<Section[]>;
  /** Asked before each request, so it must be quick, and give the same objects for as long as they hold. */
  tools?(): Tool[];
  /**
   * The tools to show the model in place of `offer`, asked whenever that changes. The first answer counts. All others
   * still run when they are called, and they alone can be reached through `callTool`.
   */
  offerTools?(offer: ToolOffer): Tool[] | undefined;
  /** The model called a tool that nobody has. Once this resolves, it is looked for again. */
  awaitTool?(name: string, turn: TurnPort): Promise<void>;
  /** A message of the user's is about to be given to the model. */
  onMessage?(input: UserInput[], turn: TurnPort, budgetBytes: number): Maybe<MessageVerdict>;
  /** The turn ended before `onMessage` saw a message. A refusal keeps that message out of the thread. */
  onUnseenMessage?(): Verdict | undefined;
  /** The model is about to be asked, also for a retry or a summary. */
  beforeRequest?(turn: TurnPort): Maybe<RequestVerdict>;
  /** Called for each of the model's messages. */
  filterText?(): TextFilter;
  /** Comes before the policy. After a refusal, later extensions are not asked. */
  beforeTool?(use: ToolUse, turn: ChangePort, batch: CallBatch): Maybe<CallVerdict>;
  /** The user is about to be asked for approval. An answer here replaces the user's. */
  beforeApproval?(use: ToolUse, turn: TurnPort): Maybe<{ refusal: string | null }>;
  /** An allowed call may be about to change files. A returned function is called when the call has ended. A refusal fails the call. */
  beforeChange?(access: Access, turn: ChangePort): Maybe<AfterChange | { refusal: string }>;
  /** A call has run. A refusal replaces its result, and context is added to it. */
  afterTool?(use: ToolUse, result: ToolResult, turn: CallPort): Maybe<Verdict>;
  onCompaction?(moment: "before" | "after", trigger: "manual" | "auto", turn: TurnPort): void | Promise<void>;
  /** The model has no more to do. A text sends it back to work, and later extensions are then not asked. */
  beforeStop?(lastReply: string, turn: TurnPort): Maybe<string>;
  /** Called however the turn ended, before clients hear of it. If a message arrives meanwhile, it is called again. */
  endTurn?(turn: TurnPort, outcome: Turn): void | Promise<void>;
  /** The thread is being unloaded. End everything that the extension started for it. */
  close?(): void | Promise<void>;
}
