// A sandbox of the library's. Each command is confined by itself, and all that it starts ends with it.
import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { IS_WINDOWS, realPath, windowsProgram } from "@codex/host";
import { type Confinement, errorCode } from "@codex/protocol";
import type { Command, Isolation, Layout, SandboxJob, Streams, View } from "../backend.ts";
import { GuardedFiles } from "./guarded-files.ts";
import { RuntimeHelper } from "./helper.ts";
import { relayInput } from "./input.ts";
import { type Rules, rulesFor, unenforced, windowsRulesFor } from "./rules.ts";
import type { RuntimeSupervisor } from "./supervisor.ts";

/** The only ports that the filter on Windows leaves open, for all threads together. */
const WINDOWS_PORTS = Array.from({ length: 10 }, (_, index) => 60_080 + index);
/** On Linux the library relays these two from a command's own loopback. */
const RELAYED_PORTS = [3128, 1080];

/** A helper that was opened with one set of rules. */
interface Session {
  helper: RuntimeHelper;
  key: string;
  rules: Rules;
  cwd: string;
  /** The files that the rules were attached to. */
  files: GuardedFiles;
  jobCount: number;
}

export class RuntimeIsolation implements Isolation {
  readonly mounts = null;
  readonly connect = null;
  readonly openTerminal = null;
  readonly leavesObjectsWritable = true;
  readonly guardsByFile = true;
  readonly hasOwnProfile = IS_WINDOWS;
  readonly isAlwaysOffline = IS_WINDOWS;
  readonly #supervisor: RuntimeSupervisor;
  readonly #isLoopbackOpen: boolean;
  /** The machine's ports of the proxy and then the signer, which is the order in which they are asked for. */
  readonly #ports: number[] = [];
  readonly #sessions = new Set<Session>();
  #current: Session | undefined;

  constructor(supervisor: RuntimeSupervisor, isLoopbackOpen: boolean) {
    this.#supervisor = supervisor;
    this.#isLoopbackOpen = isLoopbackOpen;
  }

  view({ confinement }: Layout): Promise<View> {
    // A job keeps the rules that it began with, which lack a repository that was cloned since.
    const running = (): Session[] =>
      [...this.#sessions].filter(({ rules, jobCount }) => jobCount > 0 && rules.write.length > 0);
    const jobs = new Map<SandboxJob, Session>();
    const isUncovered = (): boolean => [...new Set(jobs.values())].some(({ files }) => files.hasUncoveredHidden);
    return Promise.resolve({
      get unenforced() {
        return unenforced(confinement, running());
      },
      refresh: () => {
        if (!isUncovered()) return this.#protectAnew(confinement, [...jobs.values()]);
        // The rejection has these jobs ended, and the user is told once.
        jobs.clear();
        return Promise.reject(new Error("a hidden file has appeared or been replaced"));
      },
      start: async (command, streams) => {
        const session = await this.#sessionFor(confinement, realPath(command.cwd));
        const job = await this.#start(session, command, streams);
        jobs.set(job, session);
        void job.gone.then(() => jobs.delete(job));
        return job;
      },
      isCurrent: () => !isUncovered(),
      close: () => {},
    });
  }

  async listen(_wanted: number, onConnection: (socket: Socket) => void): Promise<{ server: Server; port: number }> {
    for (const candidate of IS_WINDOWS && !this.#isLoopbackOpen ? WINDOWS_PORTS : [0]) {
      const server = createServer({ allowHalfOpen: true }, onConnection);
      try {
        await once(server.listen(candidate, "127.0.0.1"), "listening");
      } catch (error) {
        // Windows gives the second for a port that Hyper-V has reserved.
        if (["EADDRINUSE", "EACCES"].includes(errorCode(error) ?? "")) continue;
        throw error;
      }
      const { port } = server.address() as AddressInfo;
      const index = this.#ports.push(port) - 1;
      return { server, port: IS_WINDOWS ? port : (RELAYED_PORTS[index] ?? port) };
    }
    throw new Error(
      `ports ${WINDOWS_PORTS[0]} to ${WINDOWS_PORTS.at(-1)} are all in use; wait for another thread's turn to end`,
    );
  }

  close(): void {
    for (const { helper } of this.#sessions) helper.close();
  }

  /**
   * On Windows a new session's rules for a project hold for the commands that already run, and are kept. On Linux a replaced
   * path counts as unenforced instead.
   */
  async #protectAnew(confinement: Confinement, running: Session[]): Promise<void> {
    for (const session of IS_WINDOWS ? running : []) {
      if (session.rules.protect.some((path) => session.files.isReplaced(path)))
        session.files = (await this.#sessionFor(confinement, session.cwd)).files;
    }
  }

  async #start(session: Session, command: Command, streams: Streams): Promise<SandboxJob> {
    const [name = "", ...args] = command.argv;
    const argv = IS_WINDOWS ? [windowsProgram(name, command.env), ...args] : command.argv;
    const relayed = IS_WINDOWS && streams.channel?.stdio[0] === "pipe" ? await relayInput(argv) : undefined;
    const job = await session.helper
      .call("wrap", { argv: relayed?.argv ?? argv, cwd: command.cwd, env: command.env })
      .then((wrapped) => this.#supervisor.run(wrapped, streams, relayed?.input))
      .catch((error: unknown) => {
        relayed?.close();
        throw error;
      });
    session.jobCount++;
    void job.gone.then(() => {
      relayed?.close();
      session.jobCount--;
      this.#closeUnused();
    });
    return job;
  }

  async #sessionFor(confinement: Confinement, cwd: string): Promise<Session> {
    // These are noted first, so that a file that is replaced while the rules are made counts as having none.
    const files = new GuardedFiles(confinement);
    const rules = IS_WINDOWS ? windowsRulesFor(confinement, cwd) : rulesFor(confinement);
    const [proxy = 0, signer = proxy] = this.#ports;
    const options = {
      rules,
      ports: confinement.network ? null : { proxy, signer },
      isLoopbackOpen: this.#isLoopbackOpen,
    };
    const key = JSON.stringify([options, files.key]);
    if (this.#current?.key === key && this.#current.helper.isAlive) return this.#current;
    const session = { helper: new RuntimeHelper(), key, rules, cwd, files, jobCount: 0 };
    try {
      await session.helper.call("open", options);
    } catch (error) {
      session.helper.close();
      throw error;
    }
    this.#sessions.add((this.#current = session));
    this.#closeUnused();
    return session;
  }

  #closeUnused(): void {
    for (const session of this.#sessions) {
      if (session === this.#current || session.jobCount > 0) continue;
      session.helper.close();
      this.#sessions.delete(session);
    }
  }
}
