// Keeps the browser to the thread's network policy. All its traffic goes through a proxy like that of the commands.
import type { Confinement } from "@codex/protocol";
import {
  type HostEvent,
  hostSubject,
  type Listening,
  listenOnLoopback,
  openProxy,
  type Sandbox,
} from "@codex/sandboxing";

/** Flags that stop traffic from bypassing the proxy: WebRTC's datagrams, and DNS prefetching. */
const NO_BYPASS_FLAGS = [
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
];

const CAUSES: Record<HostEvent["outcome"], string | null> = {
  denied: "The user's settings deny it.",
  declined: "The user declined it.",
  unasked: "The user can allow it with --allow-host.",
  address: "It leads to a local address.",
  late: null,
};

export interface ProxySettings {
  server: string;
  bypass: string;
}

/** What a browser needs to be started with. */
export interface Routing {
  args: string[];
  /** For the browser's own requests, such as for updates. It refuses all, so that the user is not asked about them. */
  own: ProxySettings;
  pages: ProxySettings;
}

/** False where commands may reach any host. */
export function limitsNetwork(confinement: Confinement | null): confinement is Confinement {
  return confinement !== null && !confinement.network;
}

function settingsFor({ port }: Listening): ProxySettings {
  // Chromium would otherwise go straight to the machine's own ports.
  return { server: `http://127.0.0.1:${port}`, bypass: "<-loopback>" };
}

export class SandboxNetwork {
  readonly routing: Promise<Routing>;
  readonly #sandbox: Sandbox;
  readonly #listeners: Promise<[Listening, Listening]>;
  #mark: number;

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
    this.#mark = sandbox.hosts.mark;
    this.#listeners = Promise.all([listenOnLoopback(0, (socket) => socket.destroy()), openProxy(sandbox)]);
    this.routing = this.#listeners.then(([own, pages]) => ({
      args: NO_BYPASS_FLAGS,
      own: settingsFor(own),
      pages: settingsFor(pages),
    }));
  }

  /** The hosts that were refused since the last time, in lines for the model. */
  takeRefusals(): string[] {
    const events = this.#sandbox.hosts.eventsSince(this.#mark);
    this.#mark = this.#sandbox.hosts.mark;
    const lines = events.flatMap((event) => {
      const [host, cause] = [hostSubject(event), CAUSES[event.outcome]];
      if (cause === null) return [];
      const isOwnPort = host !== event.host;
      const what = isOwnPort
        ? `Nothing in the sandbox listens on ${host}, and the sandbox blocked the machine's own port.`
        : `The sandbox blocked ${host}.`;
      return [`${what} ${cause.replace("--allow-host", `--allow-host ${host}`)}`];
    });
    return [...new Set(lines)];
  }

  /** Never rejects. */
  async close(): Promise<void> {
    for (const listener of await this.#listeners.catch(() => [])) listener.close();
  }
}
