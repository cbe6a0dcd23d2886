import type { ChildSpec, CodexThread, ThreadManager } from "@codex/core";
import { type AgentCall, type AgentState, finalMessage, textInput, type Turn } from "@codex/protocol";
import { ToolError, withTimeLimit } from "@codex/tools";

const DEFAULT_MAX_RUNNING = 6;
/** Bounds a model that would start agents without end. */
const MAX_PER_THREAD = 100;
const MAX_STEPS_PER_TASK = 500;

export interface Child {
  name: string;
  spec: ChildSpec;
  thread: CodexThread;
  state: AgentState;
  /** Settles when its turn has ended. */
  ended: Promise<void>;
  /** Its parent has not been told how that turn ended. */
  hasUnreportedEnd: boolean;
}

function stateAfter(turn: Turn | null): AgentState {
  if (turn?.status === "completed") return { status: "completed", message: finalMessage(turn) ?? "" };
  return turn?.error ? { status: "errored", message: turn.error.message } : { status: "interrupted", message: null };
}

/** The sub-agents of one thread. */
export class SubAgents {
  readonly children: Child[] = [];
  readonly #threads: ThreadManager;
  readonly #parentId: string;

  constructor(threads: ThreadManager, parentId: string) {
    this.#threads = threads;
    this.#parentId = parentId;
  }

  get parent(): CodexThread {
    return this.#threads.get(this.#parentId);
  }

  get running(): Child[] {
    return this.children.filter(({ state }) => state.status === "running");
  }

  /** By name, path or id. */
  find(target: string): Child {
    const child = this.children.find(({ name, thread }) => thread.id === target || name === target.split("/").at(-1));
    if (child) return child;
    const names = this.children.map(({ name }) => name).join(", ") || "none since this thread was opened";
    throw new ToolError(`There is no agent ${target}. Your agents: ${names}.`);
  }

  async spawn(spec: ChildSpec, message: string): Promise<Child> {
    if (this.children.some(({ name }) => name === spec.name))
      throw new ToolError(
        `There is already an agent ${spec.name}. Give it a followup_task, or choose another task_name.`,
      );
    if (this.children.length >= MAX_PER_THREAD)
      throw new ToolError(`This thread has had ${MAX_PER_THREAD} agents. Do the rest yourself.`);
    this.#checkLimits();
    const thread = await this.#threads.startChild(this.parent, spec);
    const child: Child = {
      name: spec.name,
      spec,
      thread,
      state: { status: "pendingInit", message: null },
      ended: Promise.resolve(),
      hasUnreportedEnd: false,
    };
    this.children.push(child);
    await this.assign(child, message);
    return child;
  }

  /** Starts a turn of the child's, or steers the one that is running. */
  async assign(child: Child, message: string): Promise<void> {
    if (child.state.status === "shutdown") throw new ToolError(`${child.name} has been closed. Start a new agent.`);
    if (child.state.status !== "running") this.#checkLimits();
    if (child.state.status !== "pendingInit") await this.#threads.renewChild(this.parent, child.thread, child.spec);
    const limits = child.thread.activeTurn ? null : { maxSteps: MAX_STEPS_PER_TASK };
    await child.thread.send({ input: [textInput(message)], limits });
    child.state = { status: "running", message: null };
    child.ended = child.thread
      .lastTurn()
      .then((turn) => void Object.assign(child, { state: stateAfter(turn), hasUnreportedEnd: true }));
  }

  /** Until one of `children` has ended, or none is running. False if the time ran out or the turn was interrupted. */
  async waitForOne(children: Child[], timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    const running = children.filter(({ state }) => state.status === "running");
    if (running.length === 0 || children.some(({ hasUnreportedEnd }) => hasUnreportedEnd)) return true;
    const firstEnd = Promise.race(running.map(({ ended }) => ended.then(() => true)));
    return withTimeLimit({ ms: timeoutMs, signal, who: "The sub-agent" }, () => firstEnd).catch(() => false);
  }

  /** The children whose end the parent has not been told of. They count as reported from now on. */
  takeUnreported(among = this.children): Child[] {
    const ended = among.filter(({ hasUnreportedEnd }) => hasUnreportedEnd);
    for (const child of ended) child.hasUnreportedEnd = false;
    return ended;
  }

  async interrupt(child: Child): Promise<void> {
    await child.thread.stopTurn();
    await Promise.all([child.ended, child.thread.commands.stopAll()]);
    child.hasUnreportedEnd = false;
  }

  async close(child: Child): Promise<void> {
    await this.#threads.unload(child.thread.id);
    await child.ended;
    Object.assign(child, { state: { status: "shutdown", message: null }, hasUnreportedEnd: false });
  }

  #checkLimits(): void {
    const { agents } = this.parent.setup.loaded.config;
    const limit = agents?.max_concurrent_threads_per_session ?? agents?.max_threads ?? DEFAULT_MAX_RUNNING;
    if (this.running.length >= limit)
      throw new ToolError(`${limit} agents are working, which is the limit. Use wait_agent first.`);
  }
}

/** The fields by which a call's item tells of the agents that it concerns. */
export function aboutChildren(children: Child[]): Pick<AgentCall, "receiverThreadIds" | "agentsStates" | "agentNames"> {
  return {
    receiverThreadIds: children.map(({ thread }) => thread.id),
    agentsStates: Object.fromEntries(children.map(({ thread, state }) => [thread.id, state])),
    agentNames: Object.fromEntries(children.map(({ thread, name }) => [thread.id, name])),
  };
}

/** As Codex CLI's models expect it. */
export function statusOf({ status, message }: AgentState): unknown {
  return message === null ? status : { [status]: message };
}
