// Starts a debug adapter, or connects to a running one.
import { once } from "node:events";
import { connect } from "node:net";
import { errorMessage } from "@codex/protocol";
import type { ProcessOptions } from "@codex/sandboxing";
import { type Helper, type Link, startHelper, ToolError } from "@codex/tools";

/**
 * A sandbox may have a loopback of its own, which we cannot reach. So these lines run beside a TCP adapter: they find a
 * free port, start the adapter on it, and join its socket to their standard streams.
 */
const RELAY = `const net = require("net");
const [program, ...args] = process.argv.slice(1);
const fail = (error) => { console.error(error.message); process.exit(1); };
function join(port) {
  const socket = net.connect(port, "127.0.0.1", () => {
    socket.removeAllListeners("error").on("error", fail).on("close", () => process.exit());
    process.stdin.pipe(socket).pipe(process.stdout);
  });
  socket.on("error", () => setTimeout(join, 50, port));
}
const probe = net.createServer().on("error", fail).listen(0, "127.0.0.1", () => {
  const { port } = probe.address();
  probe.close(() => {
    require("child_process")
      .spawn(program, args.map((word) => word.replaceAll("{port}", port)), { stdio: ["ignore", 2, 2] })
      .on("error", fail)
      .on("exit", (code) => code === 0 || process.exit(code ?? 1));
    join(port);
  });
});`;

export async function startAdapter(
  helper: Helper,
  { env, ...options }: Pick<ProcessOptions, "cwd" | "env" | "confinement" | "beforeWrite" | "onNotice">,
): Promise<Link> {
  const own = [helper.program, ...(helper.args ?? [])];
  const isTcp = helper.transport === "tcp";
  if (isTcp && !own.some((word) => word.includes("{port}")))
    throw new ToolError(`dap_servers.${helper.id} uses TCP, so its args must hold {port}.`);
  const argv = isTcp ? [process.execPath, "-e", RELAY, "--", ...own] : own;
  return startHelper({ ...options, argv, env: { ...env, ...helper.env } });
}

/** To an adapter that already listens on this machine. */
export async function dialAdapter(port: number, signal: AbortSignal): Promise<Link> {
  const socket = connect(port, "127.0.0.1");
  try {
    await once(socket, "connect", { signal });
  } catch (error) {
    socket.destroy();
    throw new ToolError(
      `No debug adapter answers on port ${port} (${errorMessage(error)}). A program in a sandbox with no network cannot be reached; use launch for it.`,
    );
  }
  // `close` follows an error.
  socket.on("error", () => {});
  const ended = new Promise<string>((done) => socket.on("close", () => done("closed the connection.")));
  const stop = async (): Promise<void> => {
    socket.destroy();
    await ended;
  };
  return { incoming: socket, outgoing: socket, ended, stop };
}
