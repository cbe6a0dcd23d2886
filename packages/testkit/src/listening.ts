import { type Run, startCodex } from "./program.ts";
import type { TestProject } from "./project.ts";
import { until } from "./until.ts";

/** Starts `codex app-server` on a socket, by default a free loopback port, and waits until clients can connect. */
export async function startListening(
  project: TestProject,
  { listen = "ws://127.0.0.1:0", args = [] }: { listen?: string; args?: string[] } = {},
): Promise<{ url: string; run: Run }> {
  const run = startCodex(project, ["app-server", "--listen", listen, ...args]);
  const announced = (): string | undefined => {
    if (run.status !== null) throw new Error(`The server has ended: ${run.stderr}`);
    return /listening on: (.+)\n/.exec(run.stderr)?.[1];
  };
  return { url: await until(announced, "the server to listen"), run };
}
