// The ports on which a sandbox's servers listen, and their forwards from the user's own loopback.
import { OneAtATime, type ServerPort, UserError } from "@codex/protocol";
import type { Sandbox } from "../sandbox.ts";
import { forwardPort, type Listening } from "./forward.ts";

const POLL_MS = 700;

/** `changed` lists the ports that have begun to listen, or have got an address. */
export type PortsListener = (ports: ServerPort[], changed: ServerPort[]) => void;

export class ServerPorts {
  /** Commands that have the network listen on the machine's own loopback. */
  hasNetwork = false;
  readonly #sandbox: Pick<Sandbox, "connect" | "hasJobs" | "hasOwnLoopback" | "listeningPorts">;
  readonly #onChange: PortsListener;
  readonly #forwards = new Map<number, Listening>();
  readonly #queue = new OneAtATime();
  /** A server that restarts on each edit is announced only once. */
  readonly #announced = new Set<number>();
  #listening: number[] = [];
  #lastSeen: number[] = [];
  #lastTold = "[]";
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(
    sandbox: Pick<Sandbox, "connect" | "hasJobs" | "hasOwnLoopback" | "listeningPorts">,
    onChange: PortsListener,
  ) {
    this.#sandbox = sandbox;
    this.#onChange = onChange;
  }

  /** Looks for servers from now on, until the sandbox runs nothing. Call when a command may start. */
  watch({ untilClosed = false } = {}): void {
    if (this.#isClosed) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // Tests open ports for a moment, so a port counts once it has been seen twice.
      void this.#look((port) => this.#lastSeen.includes(port)).then(
        () => (untilClosed || this.#sandbox.hasJobs) && this.watch({ untilClosed }),
      );
    }, POLL_MS).unref();
  }

  async list(): Promise<ServerPort[]> {
    await this.#look(() => true);
    return this.#ports();
  }

  /** The forward stays open while the server restarts. */
  async forward(port: number): Promise<ServerPort> {
    const known = await this.list();
    if (!known.some((each) => each.port === port)) {
      const others = known.length > 0 ? ` There is one on ${known.map((each) => each.port).join(", ")}.` : "";
      throw new UserError(`No server in the sandbox listens on port ${port}.${others}`);
    }
    return this.#queue.run(async () => {
      if (this.#describe(port).url !== null) return this.#describe(port);
      this.#forwards.set(port, await forwardPort(port, () => this.#sandbox.connect(port)));
      if (this.#isClosed) this.close();
      this.#tell([port]);
      return this.#describe(port);
    });
  }

  /** False if the port was not forwarded. */
  stopForwarding(port: number): boolean {
    this.#forwards.get(port)?.close();
    const wasForwarded = this.#forwards.delete(port);
    this.#tell([]);
    return wasForwarded;
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    for (const forward of this.#forwards.values()) forward.close();
    this.#forwards.clear();
  }

  async #look(counts: (port: number) => boolean): Promise<void> {
    const seen = this.#sandbox.hasJobs ? await this.#sandbox.listeningPorts().catch(() => []) : [];
    this.#listening = seen.filter(counts);
    this.#lastSeen = seen;
    const fresh = this.#listening.filter((port) => !this.#announced.has(port));
    for (const port of fresh) this.#announced.add(port);
    this.#tell(fresh);
  }

  #describe(port: number): ServerPort {
    const isListening = this.#listening.includes(port);
    const forward = this.#forwards.get(port);
    if (forward) return { port, isListening, isForwarded: true, url: `http://127.0.0.1:${forward.port}/` };
    const isShared = this.hasNetwork || !this.#sandbox.hasOwnLoopback;
    return { port, isListening, isForwarded: false, url: isShared ? `http://localhost:${port}/` : null };
  }

  #ports(): ServerPort[] {
    const ports = new Set([...this.#listening, ...this.#forwards.keys()]);
    return [...ports].sort((a, b) => a - b).map((port) => this.#describe(port));
  }

  #tell(changed: number[]): void {
    const ports = this.#ports();
    const told = JSON.stringify(ports);
    if (this.#isClosed || told === this.#lastTold) return;
    this.#lastTold = told;
    this.#onChange(
      ports,
      ports.filter(({ port }) => changed.includes(port)),
    );
  }
}
