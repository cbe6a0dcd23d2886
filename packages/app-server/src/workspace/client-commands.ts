import { type CommandOptions, UserError } from "@codex/protocol";
import type { RunningProcess } from "@codex/sandboxing";
import { ClientCommand, type CommandPlan } from "./client-command.ts";

/**
 * One connection's commands, by the ids that the client gave them. They and their child processes end with the
 * connection.
 */
export class ClientCommands {
  readonly #named = new Map<string, ClientCommand>();
  readonly #alive = new Set<RunningProcess>();
  readonly #closed: AbortSignal;

  constructor(closed: AbortSignal) {
    this.#closed = closed;
    closed.addEventListener("abort", () => {
      for (const running of this.#alive) running.kill();
    });
  }

  /** The name is taken at once, so that the client's next request finds it. */
  start(name: string | null, options: CommandOptions, plan: () => Promise<CommandPlan>): ClientCommand {
    if (name !== null && this.#named.has(name)) {
      throw new UserError(`A command named "${name}" is still running. Choose another name.`);
    }
    const command = new ClientCommand(options, plan());
    if (name !== null) this.#named.set(name, command);
    const freeName = (): unknown => name !== null && this.#named.delete(name);
    command.ended.then(freeName, freeName);
    // Whoever started the command reports its failure.
    command.started.then((running) => this.#own(running)).catch(() => {});
    return command;
  }

  get(name: string): ClientCommand {
    const command = this.#named.get(name);
    if (!command) throw new UserError(`No command named "${name}" is running on this connection.`);
    return command;
  }

  async #own(running: RunningProcess): Promise<void> {
    if (this.#closed.aborted) return running.kill();
    this.#alive.add(running);
    await running.exited.finally(() => {
      if (!running.hasLeftovers()) this.#alive.delete(running);
    });
  }
}
