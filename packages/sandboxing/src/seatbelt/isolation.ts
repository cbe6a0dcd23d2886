// A sandbox on macOS. Each command has a profile of its own.
import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { dirname } from "node:path";
import { newProcessMark, statsOf } from "@codex/host";
import { errorCode } from "@codex/protocol";
import { canRead, canWrite } from "../access.ts";
import type { Command, Isolation, Layout, SandboxJob, Streams, View } from "../backend.ts";
import { foreignPorts, listenersOf, machineListeners } from "./ports.ts";
import { type OpenPorts, sandboxArguments } from "./profile.ts";
import type { Watchdog } from "./watchdog.ts";

/**
 * Where agents serve their sandboxes. A profile closes all but its own sandbox's, so a command cannot use the proxy of a
 * thread that starts later, with that thread's approvals.
 */
const SERVICE_PORTS = Array.from({ length: 128 }, (_, index) => 29_080 + index);

export interface SeatbeltOptions {
  /** It takes the arguments of `sandbox-exec`. */
  program: string;
  /**
   * Lets commands run servers on the machine's loopback, and use its certificate checks. A profile cannot keep either to the
   * sandbox, so both are ways out.
   */
  isShared: boolean;
}

export class SeatbeltIsolation implements Isolation {
  readonly mounts = null;
  readonly connect = null;
  readonly openTerminal = null;
  readonly sealsObjects = true;
  readonly #options: SeatbeltOptions;
  /** With the paths that each one's profile protects. */
  readonly #jobs = new Map<SandboxJob, string[]>();
  readonly #watchdog: Watchdog;
  readonly #agentPorts: number[] = [];

  constructor(options: SeatbeltOptions, watchdog: Watchdog) {
    this.#options = options;
    this.#watchdog = watchdog;
  }

  view(layout: Layout): Promise<View> {
    const { confinement } = layout;
    // A missing path could come to be under another spelling, or inside a folder that is moved into place. And a job keeps
    // the profile that it began with, which lacks a repository that was cloned since.
    const isOpen = (path: string): boolean =>
      !statsOf(path) || [...this.#jobs.values()].some((paths) => !paths.includes(path));
    return Promise.resolve({
      get unenforced() {
        return confinement.protected.filter(
          (path) => canRead(confinement, path) && canWrite(confinement, dirname(path)) && isOpen(path),
        );
      },
      refresh: () => Promise.resolve(),
      start: (command, streams) => this.#start(layout, command, streams),
      isCurrent: () => true,
      close: () => {},
    });
  }

  async listen(_wanted: number, onConnection: (socket: Socket) => void): Promise<{ server: Server; port: number }> {
    for (const candidate of SERVICE_PORTS) {
      const server = createServer({ allowHalfOpen: true }, onConnection);
      try {
        await once(server.listen(candidate, "127.0.0.1"), "listening");
      } catch (error) {
        if (errorCode(error) === "EADDRINUSE") continue;
        throw error;
      }
      const { port } = server.address() as AddressInfo;
      this.#agentPorts.push(port);
      return { server, port };
    }
    throw new Error(`ports ${SERVICE_PORTS[0]} to ${SERVICE_PORTS.at(-1)} are all in use; close some threads`);
  }

  close(): void {
    // Its servers belong to those who asked for them.
  }

  async #start(layout: Layout, { argv, cwd, env }: Command, streams: Streams): Promise<SandboxJob> {
    const { network } = layout.confinement;
    const ports = network ? { allBut: [] } : await this.#openPorts();
    // The loader would act on these before the sandbox exists.
    const variables = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("DYLD_")));
    // Java reaches 127.0.0.1 through an IPv6 socket, which Seatbelt does not count as loopback.
    if (!network) variables.JAVA_TOOL_OPTIONS = `${env.JAVA_TOOL_OPTIONS ?? ""} -Djava.net.preferIPv4Stack=true`.trim();
    const mark = newProcessMark();
    const wrapped = [this.#options.program, ...sandboxArguments(layout, ports, argv, mark)];
    const job = await this.#watchdog.run({ argv: wrapped, cwd, env: { ...variables, PWD: cwd } }, mark, streams);
    this.#jobs.set(job, layout.confinement.protected);
    void job.gone.then(() => this.#jobs.delete(job));
    return job;
  }

  /** A profile cannot change, so it closes the ports that other programs listen on as the command starts. */
  async #openPorts(): Promise<OpenPorts> {
    if (!this.#options.isShared) return { only: this.#agentPorts };
    const foreign = foreignPorts(await machineListeners(), await listenersOf(await this.#watchdog.pids()));
    const agentPorts = this.#agentPorts;
    // A list that lacks the proxy cannot be trusted to have the user's servers.
    if (!agentPorts.some((port) => foreign.includes(port))) return { only: agentPorts };
    return { allBut: [...new Set([...foreign, ...SERVICE_PORTS])].filter((port) => !agentPorts.includes(port)) };
  }
}
