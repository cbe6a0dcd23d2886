import { once } from "node:events";
import { connect, type Socket } from "node:net";
import {
  type Confinement,
  errorMessage,
  isDiskFull,
  lazy,
  OneAtATime,
  unlessAborted,
  UserError,
  writeFailure,
} from "@codex/protocol";
import { writableProject } from "./access.ts";
import type { Backend, Command, Job, PendingWrite, Streams, TerminalFiles, WriteCheck } from "./backend.ts";
import { GitGuard } from "./git/git-guard.ts";
import { afterSearch } from "./git/search-wait.ts";
import { OpenSandbox } from "./open-sandbox.ts";
import { HostGate } from "./proxy/host-gate.ts";
import type { DeniedSearch } from "./revert/denied-files.ts";

export interface SandboxOptions {
  /** The agent's own variables, for signing commits. */
  env?: NodeJS.ProcessEnv;
  /** For a command on the user's own terminal. */
  isForeground?: boolean;
  /** Called with a message about the changes that the sandbox has reverted, or about a long wait. */
  onNotice?(text: string): void;
}

const MAX_UNREAD_NOTICES = 5;
/** How long the end of a turn waits for the search of a very large tree. */
const SEARCH_WAIT_MS = 3000;
const MAX_REFUSED_WRITES = 20;
const SLOW_SEARCH =
  "A command is waiting while the sandbox searches a very large folder for Git repositories to protect. Commands start sooner in a smaller working folder.";

/** Nothing asynchronous runs once the program is exiting. */
const openSandboxes = lazy(() => {
  const open = new Set<OpenSandbox>();
  process.on("exit", () => {
    for (const sandbox of open) sandbox.closeNow();
  });
  return open;
});

/**
 * The sandbox that one thread's commands share. They reach each other's servers, while each keeps its own
 * confinement. It costs nothing until the first command, and nothing again after `release`.
 */
export class Sandbox {
  readonly hosts = new HostGate();
  /** A command that starts while this is set waits for it before each change to a file. See `canPauseWrites`. */
  beforeWrite: WriteCheck | null = null;
  readonly #options: SandboxOptions;
  readonly #git = new GitGuard();
  readonly #queue = new OneAtATime();
  #closer = new AbortController();
  #hasToldOfSearch = false;
  #open: OpenSandbox | null = null;
  #unread: string[] = [];
  #deniedSearch: DeniedSearch | undefined;

  constructor(options: SandboxOptions = {}) {
    this.#options = options;
  }

  /** False if servers in it listen on the machine's own loopback. */
  get hasOwnLoopback(): boolean {
    return Boolean(this.#open?.isolation.connect);
  }

  /** True if commands may be unable to change the mode or times of a file that they can write. */
  get limitsMetadata(): boolean {
    return this.#open?.isolation.limitsMetadata ?? false;
  }

  /** Whether any of its processes is running. */
  get hasJobs(): boolean {
    return this.#open?.hasJobs ?? false;
  }

  listeningPorts(): Promise<number[]> {
    return this.#open?.listeningPorts() ?? Promise.resolve([]);
  }

  /** Connects to a server of its commands. Rejects if none listens on that port. */
  async connect(port: number): Promise<Socket> {
    try {
      const inside = this.#open?.isolation.connect;
      if (inside) return await inside(port);
    } catch {
      // A command that has the network shares the machine's loopback.
    }
    // Otherwise a command could reach one of the user's servers by listening on the same port at another address.
    if (!(await this.#open?.ownsMachinePort(port)))
      throw new UserError(`Nothing in the sandbox listens on port ${port}.`);
    const socket = connect({ host: "localhost", port, allowHalfOpen: true, autoSelectFamily: true });
    await once(socket, "connect");
    return socket;
  }

  /** The changes that were reverted since the last call, for the model. */
  takeNotices(): string[] {
    return this.#unread.splice(0);
  }

  /** From the next command on, a path is moved away if it joins those that `search` lists while processes run. */
  denyNewFiles(search: DeniedSearch | undefined): void {
    this.#deniedSearch = search;
  }

  /** For the start of a turn. Work that the first command would wait for is done while the model thinks. */
  prepare(confinement: Confinement): void {
    this.#git.repositories.prepare(confinement);
  }

  /** Null if the terminal is to be one of the machine's. */
  openTerminal(backend: Backend, confinement: Confinement): Promise<TerminalFiles | null> {
    return this.#whenOpen(backend, confinement, async ({ isolation }) => isolation.openTerminal?.() ?? null);
  }

  async start(backend: Backend, command: Command, wanted: Confinement, streams: Streams): Promise<Job> {
    const check = this.beforeWrite;
    const closed = this.#closer.signal;
    const confinement = writableProject(wanted) ? await this.#afterSearch(command, wanted) : wanted;
    if (closed.aborted) throw new UserError("The sandbox closed before the command could start.");
    const refused: string[] = [];
    const beforeWrite = async (write: PendingWrite): Promise<boolean> => {
      if (await check?.(write)) return true;
      if (refused.length < MAX_REFUSED_WRITES) refused.push(write.path.toString());
      return false;
    };
    return this.#whenOpen(backend, wanted, async (open) => {
      const { job, exited } = await open.start(check ? { ...command, beforeWrite } : command, confinement, streams);
      return {
        takeRefusedWrites: () => [...new Set(refused.splice(0))],
        exited,
        isAlive: () => job.isAlive(),
        hasLeftovers: () => job.isAlive(),
        pids: () => job.pids(),
        ports: () => backend.portsOf(job.pids()),
        signal: (signal) => job.signal(signal),
      };
    });
  }

  /** Runs work for which the user has allowed more than the sandbox does. Its changes are not reverted. */
  async withAgreedChanges<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.hasJobs ? await this.#queue.run(() => this.#open?.pathGuard.expectChanges()) : undefined;
    try {
      return await work();
    } finally {
      done?.();
    }
  }

  /**
   * For the end of a turn. With no job running it gives up its processes, and the next command makes new ones. `signal`
   * ends the wait for the search.
   */
  async release(signal: AbortSignal = this.#closer.signal): Promise<void> {
    await this.#queue.run(() => this.#open?.settle()).catch(() => {});
    const shutIfIdle = (): Promise<void> =>
      this.#queue.run(() => (this.#open?.isTurnOver && !this.#open.hasJobs ? this.#shut() : undefined)).catch(() => {});
    // Until the search is through, the supervisor has to stay, to finish it if the agent is killed.
    const searched = this.#git.searchInBackground(null);
    if (!searched) return shutIfIdle();
    let timer: NodeJS.Timeout | undefined;
    const waited = new Promise<void>((resolve) => (timer = setTimeout(resolve, SEARCH_WAIT_MS)));
    await unlessAborted(Promise.race([searched.then(shutIfIdle), waited]), signal).catch(() => {});
    clearTimeout(timer);
  }

  /** Kills all that still runs in it. */
  async close(): Promise<void> {
    this.#closer.abort();
    this.#closer = new AbortController();
    this.hosts.questions.withdrawAll();
    await this.#queue.run(() => this.#shut());
    this.#git.close();
  }

  #afterSearch({ onlyReads = false, signal }: Command, confinement: Confinement): Promise<Confinement> {
    return afterSearch(this.#git.repositories, confinement, {
      onlyReads,
      signals: [this.#closer.signal, ...(signal ? [signal] : [])],
      onSlow: () => {
        if (!this.#hasToldOfSearch) this.#options.onNotice?.(SLOW_SEARCH);
        this.#hasToldOfSearch = true;
      },
    });
  }

  #whenOpen<Result>(
    backend: Backend,
    confinement: Confinement,
    work: (open: OpenSandbox) => Promise<Result>,
  ): Promise<Result> {
    return this.#queue.run(async () => {
      try {
        if (this.#open && (!this.#open.isUsable || this.#open.backend.name !== backend.name)) await this.#shut();
        this.#open ??= await this.#openAnew(backend, confinement);
        return await work(this.#open);
      } catch (error) {
        if (error instanceof UserError) throw error;
        const cause = isDiskFull(error) ? writeFailure(error) : `${errorMessage(error)}.`;
        throw new UserError(`The sandbox could not be set up, so the command did not run: ${cause}`);
      }
    });
  }

  async #openAnew(backend: Backend, confinement: Confinement): Promise<OpenSandbox> {
    const { env = process.env, isForeground = false } = this.#options;
    const onNotice = (text: string): void => {
      this.#unread = [...this.#unread, text].slice(-MAX_UNREAD_NOTICES);
      this.#options.onNotice?.(text);
    };
    const schedule = (work: () => Promise<void> | void): Promise<void> =>
      this.#queue.run(work).catch((error: unknown) => onNotice(`The sandbox's checks failed: ${errorMessage(error)}.`));
    const options = { hosts: this.hosts, git: this.#git, agentEnv: env, isForeground, onNotice, schedule };
    const open = await OpenSandbox.open(backend, confinement, {
      ...options,
      connect: (port) => this.connect(port),
      deniedSearch: () => this.#deniedSearch,
    });
    openSandboxes().add(open);
    return open;
  }

  async #shut(): Promise<void> {
    const open = this.#open;
    if (!open) return;
    this.#open = null;
    await open.close();
    openSandboxes().delete(open);
  }
}
