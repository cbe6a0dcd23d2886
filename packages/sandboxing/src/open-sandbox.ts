// A sandbox from its first command until its processes and helpers are ended. Its methods must not overlap.
import type { Socket } from "node:net";
import { realPath } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Backend, Command, Isolation, Layout, SandboxJob, Streams, Supervision, View } from "./backend.ts";
import type { GitGuard } from "./git/git-guard.ts";
import type { Effort } from "./git/paced-search.ts";
import { Layouts } from "./layouts.ts";
import { canRead } from "./access.ts";
import type { HostGate } from "./proxy/host-gate.ts";
import { searchOnly } from "./revert/cleanup-plan.ts";
import type { DeniedSearch } from "./revert/denied-files.ts";
import { PathGuard } from "./revert/path-guard.ts";
import { Services } from "./services.ts";

/** While jobs run, how soon after one search for their repositories the next may begin. */
const SEARCH_DELAY_MS = 1000;

export interface OpenOptions {
  hosts: HostGate;
  git: GitGuard;
  /** Connects to a server of its commands. */
  connect(port: number): Promise<Socket>;
  agentEnv: NodeJS.ProcessEnv;
  /** For a command on the user's own terminal. */
  isForeground: boolean;
  onNotice: (text: string) => void;
  deniedSearch(): DeniedSearch | undefined;
  /** Runs `work` once no other method is running. */
  schedule(work: () => Promise<void> | void): Promise<void>;
}

/** A view with the confinement that it was last given, and the jobs in it. */
interface UsedView {
  view: View;
  confinement: Confinement;
  jobs: Set<SandboxJob>;
}

export class OpenSandbox {
  readonly backend: Backend;
  readonly isolation: Isolation;
  readonly pathGuard: PathGuard;
  readonly #options: OpenOptions;
  readonly #supervisor: Supervision;
  readonly #services: Services;
  readonly #layouts: Layouts;
  /** The view for new commands, by their confinement. */
  readonly #current = new Map<string, UsedView>();
  readonly #views = new Set<UsedView>();
  /** The jobs whose own command began in this turn, and is still running. */
  readonly #commands = new Set<SandboxJob>();
  /** Set once a command has killed a helper. Nobody then waits for that helper's processes. */
  #hasStrays = false;
  #isTurnOver = false;
  #awaitsSearch = false;
  #isClosed = false;

  private constructor(
    backend: Backend,
    supervisor: Supervision,
    isolation: Isolation,
    first: Confinement,
    options: OpenOptions,
  ) {
    const { git, hosts, agentEnv, onNotice } = options;
    this.backend = backend;
    this.isolation = isolation;
    this.#options = options;
    this.#supervisor = supervisor;
    this.#services = new Services(isolation, hosts, agentEnv, (port) => options.connect(port).catch(() => null));
    this.#layouts = new Layouts(isolation, git, this.#services);
    const onChange = (): void => void options.schedule(() => this.#check());
    this.pathGuard = new PathGuard({ git, stateFolder: first.stateFolder, onNotice, onChange });
  }

  static async open(backend: Backend, first: Confinement, options: OpenOptions): Promise<OpenSandbox> {
    const supervisor = await backend.supervise({ ownSession: !options.isForeground });
    try {
      return new OpenSandbox(backend, supervisor, await backend.isolate(supervisor, first), first, options);
    } catch (error) {
      supervisor.close();
      throw error;
    }
  }

  get hasJobs(): boolean {
    return [...this.#views].some(({ jobs }) => jobs.size > 0);
  }

  /** False once something outside has killed its helpers. */
  get isUsable(): boolean {
    return this.#supervisor.isUsable;
  }

  listeningPorts(): Promise<number[]> {
    return this.backend.portsOf(this.#processes());
  }

  ownsMachinePort(port: number): Promise<boolean> {
    return this.backend.ownMachinePort(this.#processes(), port);
  }

  #processes(): number[] {
    return [...this.#views].flatMap(({ jobs }) => [...jobs].flatMap((job) => job.pids()));
  }

  /** The job's `exited` is replaced by the second result, which waits for the checks that follow a command. */
  async start(
    command: Command,
    wanted: Confinement,
    streams: Streams,
  ): Promise<{ job: SandboxJob; exited: Promise<number> }> {
    const isProxied = wanted.network && this.isolation.isAlwaysOffline;
    const given = isProxied ? { ...wanted, network: false, allowedDomains: ["*"] } : wanted;
    const wasIdle = this.#isIdle;
    this.#isTurnOver = false;
    try {
      if (!wasIdle) this.pathGuard.check();
      const { layout, variables } = await this.#layouts.plan(given, command);
      const used = await this.#viewFor(JSON.stringify([given, layout.binds, layout.confinement.writable]), layout);
      this.pathGuard.guard(used.confinement, used.view.unenforced);
      this.pathGuard.watchDenied(this.#options.deniedSearch(), given);
      this.#supervisor.setCleanupPlan(JSON.stringify(this.pathGuard.cleanupPlan));
      // A profile that lists only the system's folders can still run a command.
      const cwd = given.hidden.includes("/") && !canRead(given, realPath(command.cwd)) ? "/" : command.cwd;
      const job = await used.view.start({ ...command, cwd, env: { ...command.env, ...variables } }, streams);
      used.jobs.add(job);
      this.#commands.add(job);
      return { job, exited: this.#follow(job, used) };
    } catch (error) {
      if (wasIdle) this.#becomeIdle();
      throw error;
    }
  }

  /** True from the end of a turn until the next command. */
  get isTurnOver(): boolean {
    return this.#isTurnOver;
  }

  /** For the end of a turn. A command that is still running, such as a server, is a background job from now on. */
  async settle(): Promise<void> {
    this.#isTurnOver = true;
    this.#commands.clear();
    await this.#check({ isTurnOver: true });
    this.pathGuard.checkAtEnd();
    this.#review("begin");
  }

  async close(): Promise<void> {
    if (!this.#isIdle) await this.#supervisor.killAll();
    this.#finish();
  }

  /** For when the program is exiting. */
  closeNow(): void {
    if (!this.#isIdle) this.#supervisor.killAllNow();
    this.#finish();
  }

  get #isIdle(): boolean {
    return !this.hasJobs && !this.#hasStrays;
  }

  async #viewFor(key: string, layout: Layout): Promise<UsedView> {
    const { confinement } = layout;
    const known = this.#current.get(key);
    const isSame =
      known && (this.isolation.mounts || known.confinement.protected.join() === confinement.protected.join());
    if (known && isSame && known.view.isCurrent()) {
      known.confinement = confinement;
      await known.view.refresh(confinement);
      return known;
    }
    const used = { view: await this.isolation.view(layout), confinement, jobs: new Set<SandboxJob>() };
    this.#current.set(key, used);
    this.#views.add(used);
    if (known) this.#dropIfUnused(known);
    return used;
  }

  #dropIfUnused(used: UsedView): void {
    if (used.jobs.size > 0 || [...this.#current.values()].includes(used)) return;
    if (this.#views.delete(used)) used.view.close();
  }

  async #follow(job: SandboxJob, used: UsedView): Promise<number> {
    const exitCode = await job.exited;
    const forget = async (): Promise<void> => {
      if (!(await job.gone)) this.#hasStrays = true;
      used.jobs.delete(job);
      this.#dropIfUnused(used);
    };
    const hasLeftovers = job.isAlive();
    await this.#options.schedule(async () => {
      this.#commands.delete(job);
      if (!hasLeftovers) await forget();
      await this.#afterEnd();
    });
    if (hasLeftovers) void job.gone.then(() => this.#options.schedule(() => forget().then(() => this.#afterEnd())));
    return exitCode;
  }

  async #afterEnd(): Promise<void> {
    if (this.#isClosed) return;
    this.pathGuard.check();
    this.pathGuard.checkAtEnd();
    this.#review("ifSmall");
    if (this.#isIdle) this.#becomeIdle();
    else await this.#refreshViews();
  }

  /** Leaves what it has not searched to the background, and is then called again. */
  #review(effort: Effort): void {
    if (this.#isClosed || this.#commands.size > 0) return;
    this.pathGuard.review({ effort, isFinal: this.#isTurnOver, isIdle: this.#isIdle });
    const searched = this.#awaitsSearch ? null : this.#options.git.searchInBackground(SEARCH_DELAY_MS);
    if (!searched) return;
    this.#awaitsSearch = true;
    void searched.then(() =>
      this.#options.schedule(() => {
        this.#awaitsSearch = false;
        this.#review("none");
        if (!this.#isClosed) this.#supervisor.setCleanupPlan(JSON.stringify(this.pathGuard.cleanupPlan));
      }),
    );
  }

  #becomeIdle(): void {
    this.pathGuard.becomeIdle();
    // Later changes are the user's, and must not be reverted if the agent is killed.
    this.#supervisor.setCleanupPlan(JSON.stringify(this.pathGuard.cleanupPlan));
  }

  async #check({ isTurnOver = false } = {}): Promise<void> {
    if (this.#isClosed || this.#isIdle) return;
    this.pathGuard.check({ isMidCommand: !isTurnOver && this.#commands.size > 0 });
    this.pathGuard.checkDeniedIfDue();
    if (this.isolation.mounts) await this.pathGuard.placeFolders(isTurnOver, () => this.#refreshViews());
    else if (this.isolation.guardsByFile) await this.#refreshViews();
    this.#supervisor.setCleanupPlan(JSON.stringify(this.pathGuard.cleanupPlan));
  }

  /** If a view's guards cannot be brought up to date, its jobs are ended with it. */
  async #refreshViews(): Promise<void> {
    for (const { view, confinement, jobs } of this.#views) {
      if (jobs.size === 0) continue;
      try {
        await view.refresh(confinement);
        this.pathGuard.guard(confinement, view.unenforced);
      } catch {
        for (const job of jobs) job.signal("SIGKILL");
        this.#options.onNotice(
          "The sandbox could not guard a path that has changed, so it ended its running commands.",
        );
      }
    }
  }

  #finish(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.pathGuard.check();
    this.pathGuard.checkAtEnd();
    this.pathGuard.review({ effort: "last", isFinal: true, isIdle: true });
    const rest = searchOnly(this.pathGuard.cleanupPlan);
    this.pathGuard.close();
    this.#options.git.reset();
    for (const { view } of this.#views) view.close();
    this.#views.clear();
    this.#services.close();
    this.isolation.close();
    this.#layouts.close();
    if (rest.git.exposures.length === 0) return this.#supervisor.close();
    this.#supervisor.setCleanupPlan(JSON.stringify(rest));
    this.#supervisor.handOver();
  }
}
