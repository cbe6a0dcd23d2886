// `dist/bin/codex-input.cjs`, which runs in the sandbox on Windows. It starts a command, and passes it the input from `input.ts`.
import { spawn, type SpawnOptions } from "node:child_process";
import { createDecipheriv } from "node:crypto";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import spawnWithShims from "cross-spawn";
import type { RelayOrder } from "./input.ts";

const { pipe, key, argv, verbatim } = JSON.parse(
  Buffer.from(process.argv[2] ?? "", "base64url").toString(),
) as RelayOrder;
const [program = "", ...args] = argv;

function fail(error: Error): void {
  console.error(`Cannot start ${program}: ${error.message}`);
  process.exit(126);
}

const socket = connect(pipe, () => {
  socket.off("error", fail);
  const options: SpawnOptions = { stdio: ["pipe", "inherit", "inherit"], windowsHide: true };
  const child =
    verbatim === null
      ? spawnWithShims(program, args, options)
      : spawn(program, [verbatim], { ...options, argv0: `"${program}"`, windowsVerbatimArguments: true });
  child.on("error", fail).on("exit", (status) => process.exit(status ?? 1));
  const decipher = createDecipheriv("aes-256-ctr", Buffer.from(key, "hex"), Buffer.alloc(16));
  // A command need not read its input.
  if (child.stdin) pipeline(socket, decipher, child.stdin, () => {});
}).on("error", fail);
