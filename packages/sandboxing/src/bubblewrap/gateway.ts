// The one way out of a network namespace. Before the command starts, a few lines of Node open a port on the sandbox's
// own loopback and hand the listening socket to us. So the proxy has no port on the host, for other programs to use.
import type { ChildProcess } from "node:child_process";
import { Server } from "node:net";
import { HostGate } from "../proxy/host-gate.ts";
import { proxyVariables } from "../proxy/variables.ts";

const PORT = 61_080;
/** After the seccomp filter's. */
const CHANNEL = 4;

const HAND_OVER = `const server = require("net").createServer();
server.listen(${PORT}, "127.0.0.1", () => process.send("listening", server));
process.on("disconnect", () => process.exit());`;

/** The command starts only after the hand-over, and without the channel. */
const START = `/usr/bin/env -i NODE_CHANNEL_FD=${CHANNEL} /bin/sh -c 'exec "$0" -e "$1"' "$1" "$2" </dev/null || exit 125
shift 2; unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE; exec "$@" ${CHANNEL}>&-`;

export class Gateway {
  readonly #gate = new HostGate();
  #service: { close(): void } | undefined;
  #closed = false;

  constructor(allowedDomains: string[]) {
    this.#gate.setAllowed(allowedDomains);
  }

  /** Loopback means the sandbox's own, unless the list names the host's. */
  get variables(): NodeJS.ProcessEnv {
    return proxyVariables(PORT, this.#gate, {});
  }

  wrap(argv: string[]): string[] {
    return ["/bin/sh", "-c", START, "sh", process.execPath, HAND_OVER, ...argv];
  }

  attach(child: ChildProcess): void {
    child.once("message", (_, listener) => void this.#serve(child, listener));
  }

  close(): void {
    this.#closed = true;
    this.#service?.close();
  }

  async #serve(child: ChildProcess, listener: unknown): Promise<void> {
    const { NetworkProxy } = await import("../proxy/proxy.ts");
    if (listener instanceof Server) {
      const proxy = new NetworkProxy(this.#gate);
      listener.on("error", () => {}).on("connection", (socket) => proxy.accept(socket));
      this.#service = {
        close() {
          listener.close();
          proxy.close();
        },
      };
    }
    if (this.#closed) this.close();
    if (child.connected) child.disconnect();
  }
}
