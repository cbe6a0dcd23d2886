import type { ThreadPort } from "@codex/extension";
import { type Confinement, OneAtATime } from "@codex/protocol";
import { type Helper, ToolError } from "@codex/tools";
import { LanguageServer } from "./server.ts";

const MAX_RESTARTS = 3;

interface Slot {
  helper: Helper;
  /** The settings that the server was started with. It is restarted when they change. */
  launchKey: string;
  restarts: number;
  server: LanguageServer;
}

/** A thread's language servers. */
export class ServerPool {
  readonly #thread: ThreadPort;
  readonly #slots = new Map<string, Slot>();
  readonly #queue = new OneAtATime();
  #isClosed = false;

  constructor(thread: ThreadPort) {
    this.#thread = thread;
  }

  /** The helpers that have been started. */
  get started(): Helper[] {
    return [...this.#slots.values()].map(({ helper }) => helper);
  }

  /** Starts the server if it is not running. */
  get(helper: Helper, cwd: string, confinement: Confinement | null): Promise<LanguageServer> {
    return this.#queue.run(() => this.#ensure(helper, cwd, confinement));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#queue.run(() => Promise.all([...this.#slots.values()].map(({ server }) => server.stop())));
  }

  async #ensure(helper: Helper, cwd: string, confinement: Confinement | null): Promise<LanguageServer> {
    if (this.#isClosed) throw new ToolError("The thread has closed.");
    const limits = confinement && [
      confinement.hidden,
      confinement.readable,
      confinement.network,
      confinement.allowedDomains,
    ];
    const launchKey = JSON.stringify([helper, cwd, limits]);
    const old = this.#slots.get(helper.id);
    const isSame = old?.launchKey === launchKey;
    if (isSame) {
      const { ending } = old.server.connection;
      if (ending === null) return old.server;
      if (old.restarts >= MAX_RESTARTS)
        throw new ToolError(`${ending}\nIt was restarted ${MAX_RESTARTS} times, and stays off in this thread.`);
    }
    await old?.server.stop();
    const env = await this.#thread.commands.variables(true);
    const server = await LanguageServer.start({ helper, cwd, env, confinement });
    this.#slots.set(helper.id, { helper, launchKey, server, restarts: isSame ? old.restarts + 1 : 0 });
    return server;
  }
}
