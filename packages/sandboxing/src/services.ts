// What the agent does for a sandbox's commands over loopback: it is their proxy, and signs their commits.
import { rmSync, writeFileSync } from "node:fs";
import type { Server, Socket } from "node:net";
import { join } from "node:path";
import { type GitSetting, settingVariables } from "@codex/git";
import { isFile } from "@codex/host";
import { type Confinement, lazy } from "@codex/protocol";
import type { Isolation } from "./backend.ts";
import { cloneSettings, includeSettings, insideSettings } from "./git/inside-settings.ts";
import { workTreeOf } from "./git/locate.ts";
import { CommitSigner } from "./git/signing.ts";
import { wrapperVariables } from "./git/wrapper.ts";
import { listenOnMachine } from "./linux/tcp.ts";
import type { HostGate } from "./proxy/host-gate.ts";
import type { NetworkProxy, ProxyOptions } from "./proxy/proxy.ts";
import { proxyVariables } from "./proxy/variables.ts";
import type { Slot } from "./slot.ts";

/** In a network namespace. They lie above the ports that Linux hands out by itself. */
const [PROXY_PORT, SIGNER_PORT] = [61_080, 61_081];

export class Services {
  readonly #isolation: Isolation;
  readonly #hosts: HostGate;
  readonly #agentEnv: NodeJS.ProcessEnv;
  readonly #connectInside: ProxyOptions["connectInside"];
  readonly #servers: Server[] = [];
  readonly #proxyPort = lazy(() => this.#listen(false, PROXY_PORT, (socket) => void this.#serveProxy(socket)));
  readonly #signerPorts = new Map<boolean, Promise<number>>();
  #proxy: Promise<NetworkProxy> | undefined;
  #signer: CommitSigner | undefined;

  constructor(
    isolation: Isolation,
    hosts: HostGate,
    agentEnv: NodeJS.ProcessEnv,
    connectInside: ProxyOptions["connectInside"],
  ) {
    this.#connectInside = connectInside;
    this.#isolation = isolation;
    this.#hosts = hosts;
    this.#agentEnv = agentEnv;
  }

  static gitSettingsFile(slot: Slot): string {
    return join(slot.folder, "gitconfig");
  }

  async networkVariables(confinement: Confinement, env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
    if (confinement.network) return {};
    this.#hosts.setAllowed(confinement.allowedDomains);
    return proxyVariables(await this.#proxyPort(), this.#hosts, env);
  }

  /** Call before a view is made, which needs the settings' file to be there. */
  async gitVariables(
    confinement: Confinement,
    folders: string[],
    slot: Slot,
    env: NodeJS.ProcessEnv,
  ): Promise<NodeJS.ProcessEnv> {
    const roots = confinement.git?.roots ?? [];
    const [root] = roots;
    if (!root) return {};
    const file = Services.gitSettingsFile(slot);
    if (!this.#signer) {
      this.#signer = new CommitSigner({ cwd: root, env: this.#agentEnv });
      // Writing to a named pipe would block.
      if (!isFile(file)) rmSync(file, { force: true });
      // By default Git links a new object to its draft, and Seatbelt may then know the draft by the sealed name.
      const sealing: GitSetting[] = this.#isolation.sealsObjects ? [["core.createObject", "rename"]] : [];
      writeFileSync(file, insideSettings([...sealing, ...(await this.#signer.settings())]));
    }
    const signer = this.#signer;
    signer.distrust(confinement);
    const { network } = confinement;
    const port =
      this.#signerPorts.get(network) ?? this.#listen(network, SIGNER_PORT, (socket) => signer.accept(socket));
    this.#signerPorts.set(network, port);
    const isStaging = this.#isolation.mounts && folders.length > 0;
    const staged = isStaging
      ? [...roots.map(workTreeOf), ...folders.map((folder) => folder.replace(/\/\.git$/, ""))]
      : [];
    const settings = [...includeSettings(file, folders), ...cloneSettings(staged)];
    const wrapper = folders.length > 0 ? wrapperVariables(env) : {};
    return { ...signer.variables(await port), ...settingVariables(settings, env), ...wrapper };
  }

  close(): void {
    for (const server of this.#servers) server.close();
    this.#signer?.close();
    void this.#proxy?.then((proxy) => proxy.close());
  }

  async #serveProxy(socket: Socket): Promise<void> {
    socket.on("error", () => {});
    this.#proxy ??= import("./proxy/proxy.ts").then(
      ({ NetworkProxy }) => new NetworkProxy(this.#hosts, { connectInside: this.#connectInside }),
    );
    (await this.#proxy).accept(socket);
  }

  async #listen(isOnline: boolean, wanted: number, onConnection: (socket: Socket) => void): Promise<number> {
    const { server, port } = isOnline
      ? await listenOnMachine(onConnection)
      : await this.#isolation.listen(wanted, onConnection);
    // A failed accept costs only that connection.
    this.#servers.push(server.on("error", () => {}).unref());
    return port;
  }
}
