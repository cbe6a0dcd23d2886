// A sandbox with no namespaces. Its commands share an outer Landlock domain, within which they can signal each other and
// reach each other's Unix sockets. Each confinement adds an inner one for files.
import { closeSync } from "node:fs";
import type { Server, Socket } from "node:net";
import { identityOf, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Layout, LinuxIsolation, LinuxView, Streams, WriteCheck } from "../backend.ts";
import { type Answer, type Call, NEW_LISTENER, serveCalls, WAIT_KILLABLE } from "../linux/broker.ts";
import { ConfinedJob } from "../linux/confined-job.ts";
import type { Helper } from "../linux/helper/helper.ts";
import { answerWrite } from "../linux/pause-writes.ts";
import { PersistentHelper, setUpHelper } from "../linux/persistent-helper.ts";
import { dropPrivileges, enforceRuleset, installFilter } from "../linux/restrict.ts";
import { NETWORK_RIGHT, RIGHT, Ruleset, SCOPE, SINCE_ABI } from "../linux/ruleset.ts";
import { type FilterOptions, METADATA_CALLS, seccompFilter, SIGNAL_CALLS, SYSTEM_V_CALLS } from "../linux/seccomp.ts";
import type { Supervisor } from "../linux/supervisor.ts";
import { listenOnMachine } from "../linux/tcp.ts";
import { Loopback } from "./loopback.ts";
import { changeMetadata } from "./metadata.ts";
import { FileRules, planWrites } from "./rules.ts";
import { checkSignal } from "./signals.ts";
import { SystemVObjects } from "./system-v.ts";

export interface Features {
  abi: number;
  /** Whether the agent can answer system calls in the kernel's place. */
  hasBroker: boolean;
  /** Whether the broker may read a caller's memory, where paths and addresses are. Yama can forbid that. */
  canReadCallers: boolean;
}

export class Domains implements LinuxIsolation {
  readonly mounts = null;
  readonly connect = null;
  readonly openTerminal = null;
  readonly limitsMetadata: boolean;
  readonly #supervisor: Supervisor;
  readonly #features: Features;
  readonly #loopback: Loopback;
  readonly #outer = {
    online: new PersistentHelper(() => this.#enterOuter(true)),
    offline: new PersistentHelper(() => this.#enterOuter(false)),
  };
  readonly #systemV = new SystemVObjects();
  readonly #brokers = new Set<Helper>();

  constructor(supervisor: Supervisor, features: Features) {
    this.#supervisor = supervisor;
    this.#features = features;
    this.limitsMetadata = !features.hasBroker || !features.canReadCallers;
    this.#loopback = new Loopback(supervisor, features.abi >= SINCE_ABI.unixSockets);
  }

  async view({ confinement }: Layout): Promise<LinuxView> {
    const writes = planWrites(confinement);
    let listed: string[] = [];
    const state = (): string =>
      [
        ...[...confinement.writable, ...confinement.hidden, ...(confinement.readable ?? [])].map(identityOf),
        ...listed.map((folder) => statsOf(folder)?.mtimeMs),
      ].join();
    let builtFor = "";
    const enter = ({ files, terminal }: Streams, beforeWrite?: WriteCheck): Promise<Helper> => {
      const rules = new FileRules(confinement, writes, this.#features.abi, files);
      listed = [...rules.listed];
      builtFor ||= state();
      return this.#enterInner(confinement, rules.ruleset, terminal, beforeWrite).finally(() => rules.ruleset.close());
    };
    const server = new PersistentHelper(() => enter({ files: [], terminal: "none" }));
    // A terminal or a file needs a rule of its own. Pipes need none. Paused writes need a filter of their own.
    const fork = (streams: Streams, beforeWrite?: WriteCheck): Promise<Helper> =>
      streams.terminal === "none" && !beforeWrite ? server.fork() : enter(streams, beforeWrite);
    return {
      unenforced: writes.unenforced,
      refresh: () => Promise.resolve(),
      fork,
      start: async (command, streams) => ConfinedJob.start(await fork(streams, command.beforeWrite), command, streams),
      isCurrent: () => builtFor === state(),
      close: () => server.close(),
    };
  }

  /** The port is on the machine's loopback, so it takes only the connections that the broker made. */
  async listen(_wanted: number, onConnection: (socket: Socket) => void): Promise<{ server: Server; port: number }> {
    const listening = await listenOnMachine((socket) => {
      if (this.#loopback.claim(socket)) onConnection(socket);
      else socket.destroy();
    });
    this.#loopback.agentPorts.add(listening.port);
    return listening;
  }

  close(): void {
    for (const outer of Object.values(this.#outer)) outer.close();
    for (const broker of this.#brokers) broker.kill();
  }

  async #enterOuter(isOnline: boolean): Promise<Helper> {
    const ruleset = outerRuleset(isOnline, this.#features.abi);
    try {
      return await setUpHelper(await this.#supervisor.child.fork(), (helper) =>
        helper.run((batch) => {
          dropPrivileges(batch);
          if (ruleset) enforceRuleset(batch, ruleset);
        }),
      );
    } finally {
      ruleset?.close();
    }
  }

  async #enterInner(
    confinement: Confinement,
    ruleset: Ruleset,
    terminal: Streams["terminal"],
    beforeWrite?: WriteCheck,
  ): Promise<Helper> {
    const { abi, hasBroker, canReadCallers } = this.#features;
    const offline = hasBroker && canReadCallers ? "asked" : "none";
    const filter = seccompFilter({
      sockets: confinement.network ? "all" : offline,
      unixSockets: abi >= SINCE_ABI.unixSockets,
      metadata: hasBroker && confinement.writable.length > 0 ? "asked" : "none",
      signals: signalGuard(this.#features, terminal),
      systemV: hasBroker ? "asked" : "none",
      denyTruncation: abi < SINCE_ABI.truncate,
      asksWrites: beforeWrite !== undefined,
    });
    // The second flag came with Landlock's second version.
    const flags = hasBroker ? NEW_LISTENER | (abi >= SINCE_ABI.refer ? WAIT_KILLABLE : 0) : 0;
    const outer = confinement.network ? this.#outer.online : this.#outer.offline;
    return setUpHelper(await outer.fork(), async (helper) => {
      const listener = await helper.run((batch) => {
        enforceRuleset(batch, ruleset);
        const installed = installFilter(batch, filter, flags);
        return hasBroker ? batch.send(installed) : null;
      });
      if (listener) await this.#startBroker(listener.descriptor, confinement, beforeWrite);
    });
  }

  async #startBroker(listener: number, confinement: Confinement, beforeWrite?: WriteCheck): Promise<void> {
    const broker = await this.#supervisor.child.fork().catch((error: unknown) => {
      closeSync(listener);
      throw error;
    });
    this.#brokers.add(broker);
    const answering = serveCalls(broker, listener, async (call) => {
      const answer = beforeWrite ? await answerWrite(call, beforeWrite) : null;
      // Landlock cannot judge a change of mode, so that is never left to the kernel.
      const isOpen = answer === null || (answer === "kernel" && call.isOneOf(METADATA_CALLS));
      return isOpen ? this.#answer(call, confinement) : answer;
    });
    void answering.then(() => this.#brokers.delete(broker));
  }

  #answer(call: Call, confinement: Confinement): Answer | Promise<Answer> {
    if (call.isOneOf(["socket", "connect"])) return this.#loopback.answer(call);
    if (call.isOneOf(SYSTEM_V_CALLS)) return this.#systemV.answer(call);
    if (!call.isOneOf([...SIGNAL_CALLS, "fcntl"])) return changeMetadata(call, confinement);
    const helpers = [this.#supervisor.child, ...this.#brokers].map(({ pid }) => pid);
    return checkSignal(call, { root: this.#supervisor.pid, helpers });
  }
}

function signalGuard(
  { abi, hasBroker }: Features,
  terminal: Streams["terminal"],
): NonNullable<FilterOptions["signals"]> {
  if (abi >= SINCE_ABI.scopes) return "scoped";
  if (hasBroker) return "asked";
  // Any other command has a session of its own, whose groups no program from outside can join.
  return terminal === "inherited" ? "none" : "ownGroup";
}

function outerRuleset(isOnline: boolean, abi: number): Ruleset | null {
  const scopes = abi >= SINCE_ABI.scopes ? SCOPE.signals | (isOnline ? 0 : SCOPE.abstractSockets) : 0;
  const hasUnixSockets = !isOnline && abi >= SINCE_ABI.unixSockets;
  if (!hasUnixSockets) return scopes ? new Ruleset({ scopes }) : null;
  // The broker lets the kernel connect Unix sockets. A caller that swaps in a TCP socket meanwhile is stopped here.
  const ruleset = new Ruleset({ files: RIGHT.resolveUnix | RIGHT.refer, network: NETWORK_RIGHT.connectTcp, scopes });
  ruleset.allowMoves();
  return ruleset;
}
