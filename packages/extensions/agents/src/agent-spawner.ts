import type { LoadedConfig } from "@codex/config";
import type { ChildSpec, CodexThread, ThreadManager } from "@codex/core";
import type { CurrentConfig } from "@codex/extension";
import { type AgentCall, finalMessage, newId, textInput, type TurnLimits, UserError } from "@codex/protocol";
import { loadRoles, type Role, type Roles } from "./roles.ts";

interface RoleSources {
  codexHome: string;
  currentConfig: CurrentConfig;
  pluginFiles: (loaded: LoadedConfig) => string[];
}

/** Starts and ends the agents that work for a thread. */
export class AgentSpawner {
  readonly threads: ThreadManager;
  readonly #sources: RoleSources;

  constructor(threads: ThreadManager, sources: RoleSources) {
    this.threads = threads;
    this.#sources = sources;
  }

  /** As they are now, also for a thread that was opened before they were written. */
  async roles(opened: LoadedConfig): Promise<Roles> {
    const { codexHome, currentConfig, pluginFiles } = this.#sources;
    const loaded = await currentConfig(opened);
    return loadRoles(codexHome, loaded, pluginFiles(loaded));
  }

  async role(parent: CodexThread, name: string): Promise<Role> {
    const { byName, warnings } = await this.roles(parent.setup.loaded);
    for (const warning of warnings) parent.channel.warnOnce(warning);
    const role = byName.get(name);
    if (!role) throw new UserError(`There is no role "${name}". Use one of: ${[...byName.keys()].join(", ")}.`);
    return role;
  }

  /** Runs `work` with a new agent, and closes the agent afterwards. */
  async withAgent<Result>(
    parent: CodexThread,
    spec: ChildSpec,
    work: (child: CodexThread) => Promise<Result>,
  ): Promise<Result> {
    const child = await this.threads.startChild(parent, spec);
    try {
      return await work(child);
    } finally {
      await this.threads.unload(child.id);
    }
  }
}

/** One turn of `child`. It throws unless the turn completes. */
export async function ask(child: CodexThread, text: string, signal: AbortSignal, limits?: TurnLimits): Promise<string> {
  signal.throwIfAborted();
  await child.send({ input: [textInput(text)], limits });
  const stop = (): void => void child.stopTurn();
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  const turn = await child.lastTurn();
  signal.removeEventListener("abort", stop);
  // Replace the turn's own message, which advises resuming. This thread cannot be resumed.
  if (turn?.error?.codexErrorInfo === "sessionBudgetExceeded")
    throw new UserError("It reached its limit of steps, time or cost before it answered.");
  if (turn?.status !== "completed") throw new UserError(turn?.error?.message ?? "It was interrupted.");
  return finalMessage(turn) ?? "";
}

export function agentCall(senderThreadId: string, tool: AgentCall["tool"], fields: Partial<AgentCall> = {}): AgentCall {
  const empty = { receiverThreadIds: [], prompt: null, model: null, reasoningEffort: null, agentsStates: {} };
  return { type: "collabAgentToolCall", id: newId(), tool, status: "inProgress", senderThreadId, ...empty, ...fields };
}
