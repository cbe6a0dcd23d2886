// The one way out of a network namespace. Before the command starts, a few lines of Node open a port on the sandbox's
// own loopback and hand the listening socket to us. So the proxy has no port on the host, for other programs to use.
import type { ChildProcess } from "node:child_process";
import { Server } from "node:net";
import { AllowList } from "../proxy/allow-list.ts";

const PORT = 61_080;
/** After the seccomp filter's. */
const CHANNEL = 4;
const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "::1"];

const HAND_OVER = `const server = require("net").createServer();
server.listen(${PORT}, "127.0.0.1", () => process.send("listening", server));
process.on("disconnect", () => process.exit());`;

/** The command starts only after the hand-over, and without the channel. */
const START = `/usr/bin/env -i NODE_CHANNEL_FD=${CHANNEL} /bin/sh -c 'exec "$0" -e "$1"' "$1" "$2" </dev/null || exit 125
shift 2; unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE; exec "$@" ${CHANNEL}>&-`;

export class Gateway {
  readonly #list: AllowList;
  #service: { close(): void } | undefined;
  #closed = false;

  constructor(allowedDomains: string[]) {
    this.#list = new AllowList(allowedDomains);
  }

  /** Loopback means the sandbox's own, unless the list names the host's. */
  get variables(): NodeJS.ProcessEnv {
    const url = `http://127.0.0.1:${PORT}`;
    const direct = LOOPBACK_NAMES.filter((name) => !this.#list.names(name)).join(",");
    const lowerCase = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: direct };
    const upperCase = Object.entries(lowerCase).map(([name, value]) => [name.toUpperCase(), value] as const);
    return { ...lowerCase, ...Object.fromEntries(upperCase), NODE_USE_ENV_PROXY: "1" };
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
    const { AllowListProxy } = await import("../proxy/proxy.ts");
    if (listener instanceof Server) this.#service = new AllowListProxy(listener, this.#list);
    if (this.#closed) this.close();
    if (child.connected) child.disconnect();
  }
}
