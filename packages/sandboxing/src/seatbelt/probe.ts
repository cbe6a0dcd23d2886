import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { realPath } from "@codex/host";
import { listenOnLoopback } from "../ports/forward.ts";
import { sandboxArguments } from "./profile.ts";

const TIMEOUT_MS = 10_000;

/** Takes a folder and a port of the probe's own. */
const SCRIPT = `fail() { echo "$1" >&2; exit 1; }
(: >"$1/new") 2>/dev/null || fail "a command cannot write in a writable folder"
(: >>"$1/protected") 2>/dev/null && fail "a command can write a protected file"
(: <"$1/hidden") 2>/dev/null && fail "a command can read a hidden file"
(: <"/dev/tcp/127.0.0.1/$2") 2>/dev/null && fail "a command can reach a closed port"
exit 0`;

/** Checks that a profile with each kind of rule loads, and that the main ones hold. Rejects with the cause. */
export async function trySeatbelt(program: string): Promise<void> {
  const server = await listenOnLoopback(0, (socket) => socket.destroy());
  const folder = realPath(mkdtempSync(join(tmpdir(), "codex-probe-")));
  try {
    const [guarded, hidden] = [join(folder, "protected"), join(folder, "hidden")];
    for (const file of [guarded, hidden]) writeFileSync(file, "");
    const confinement = { writable: [folder], protected: [guarded], hidden: [hidden], network: false };
    const layout = { confinement, binds: [], sealedObjects: [join(folder, "objects")] };
    const argv = ["/bin/bash", "--norc", "-c", SCRIPT, "codex-probe", folder, String(server.port)];
    const args = sandboxArguments(layout, { allBut: [server.port] }, argv);
    await new Promise<void>((resolve, reject) => {
      execFile(program, args, { cwd: "/", env: {}, timeout: TIMEOUT_MS }, (error, _stdout, stderr) => {
        if (error) reject(new Error(stderr.trim() || `it ended with ${error.code ?? error.signal}`));
        else resolve();
      });
    });
  } finally {
    server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
