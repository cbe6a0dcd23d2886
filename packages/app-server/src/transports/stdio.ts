import { setTimeout as sleep } from "node:timers/promises";
import { LineSplitter, UserError } from "@codex/protocol";
import type { AppServer } from "../server.ts";
import { Peer } from "./peer.ts";

/** How long the last messages wait for a client that has closed our input and does not read our output. */
const FLUSH_TIMEOUT_MS = 5000;

/** Serves one client on standard input and output until the input ends or `stop` aborts, then closes the server. */
export async function serveStdio(server: AppServer, stop: AbortSignal): Promise<void> {
  const { stdin, stdout } = process;
  let wasAbandoned = false;
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const peer = new Peer(server, {
    write(text, written) {
      // One system call for all that is sent in this tick.
      if (stdout.writableCorked === 0) {
        stdout.cork();
        process.nextTick(() => stdout.uncork());
      }
      stdout.write(`${text}\n`, written);
    },
    abandon() {
      wasAbandoned = true;
      finish();
    },
  });
  const lines = new LineSplitter({ line: (text) => peer.receive(text), tooLong: () => peer.refuseOversize() });
  stdin.on("data", (chunk: Buffer) => lines.push(chunk));
  stdin.on("error", finish).on("end", () => {
    lines.end();
    finish();
  });
  stop.addEventListener("abort", finish);
  if (!stop.aborted) await finished;

  stdin.destroy();
  peer.leave();
  await server.close();
  await Promise.race([peer.outbox.flushed(), sleep(FLUSH_TIMEOUT_MS)]);
  if (wasAbandoned) throw new UserError("The client has stopped reading standard output, so the server has ended.");
}
