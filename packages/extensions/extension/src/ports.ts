import type { LoadedConfig } from "@codex/config";
import type {
  AskForApproval,
  Confinement,
  NotificationMethod,
  NotificationParams,
  Parentage,
  SandboxPolicy,
  ServerMethod,
  ServerParams,
  ServerResult,
} from "@codex/protocol";
import type { CallContext, CommandSessions } from "@codex/tools";

export interface ThreadFacts {
  cwd: string;
  model: string;
  mode: "plan" | "default";
  approvalPolicy: AskForApproval;
  sandbox: SandboxPolicy;
}

/** What is hidden from a thread's tools, and so must not be copied anywhere. */
export interface HiddenPaths {
  /** Real paths of files and folders. Something inside such a folder may have been opened again. */
  hiddenPaths: string[];
  isHidden: (path: string) => boolean;
}

/** What a thread lets an extension see and do. */
export interface ThreadPort {
  id: string;
  /** Null for an ephemeral thread, whose conversation must not be stored. */
  rolloutPath: string | null;
  /** Set for a side conversation: the thread of which it is an ephemeral copy, and to which the user returns. */
  mainThreadId: string | null;
  origin: "start" | "clear" | "resume" | "fork";
  /** Set for a sub-agent. */
  parent: Parentage | null;
  readonly loaded: LoadedConfig;
  /** Those of the next turn. */
  readonly settings: ThreadFacts;
  readonly activeTurnId: string | null;
  /** The thread's commands, and the variables that a program which it starts should get. */
  commands: CommandSessions;
  /** What its commands would run in now. Null if it has no sandbox. */
  confinement(): Confinement | null;
  /** Tells the user, once in this thread. */
  warn(message: string): void;
  /** Tells the model, before its next request. */
  note(text: string): void;
  /** Tells the model and has it answer: a running turn goes on, and an idle thread starts one. Begin with `<event`. */
  wake(text: string): void;
  notify<M extends NotificationMethod>(method: M, params: NotificationParams<M>): void;
  /** Null if no usable answer came. */
  request<M extends ServerMethod>(
    method: M,
    params: ServerParams<M>,
    signal: AbortSignal,
  ): Promise<ServerResult<M> | null>;
}

export interface TurnPort extends ThreadFacts {
  id: string;
  kind: "chat" | "review" | "compact" | "shell" | "team";
  /** The start of the user's message. */
  prompt: string;
  signal: AbortSignal;
}

/** A turn, with the limits on one of its calls. */
export interface ChangePort extends TurnPort, HiddenPaths {
  /** Before the policy has decided, it is the thread's. Null for no sandbox. */
  confinement: Confinement | null;
  /** The user has agreed that the call may destroy whatever undo cannot keep. */
  mayLose?: boolean;
}

/** A turn, with the limits that its calls run under. */
export type CallPort = TurnPort & Pick<CallContext, "confinement" | "isHidden">;
