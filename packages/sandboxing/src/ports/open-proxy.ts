import type { Sandbox } from "../sandbox.ts";
import { type Listening, listenOnLoopback } from "./forward.ts";

/** A proxy for a program of ours that runs outside. It leads to the sandbox's servers, and to the hosts that its commands may reach. */
export async function openProxy(sandbox: Sandbox): Promise<Listening> {
  const { NetworkProxy } = await import("../proxy/proxy.ts");
  const proxy = new NetworkProxy(sandbox.hosts, { connectInside: (port) => sandbox.connect(port).catch(() => null) });
  const listener = await listenOnLoopback(0, (socket) => proxy.accept(socket));
  return {
    port: listener.port,
    close() {
      listener.close();
      proxy.close();
    },
  };
}
