// On Windows the library gives a command no input. So `input-relay.ts` runs in the sandbox, reads the input from a named pipe
// and starts the command. Every account may read a named pipe, so the input is encrypted with a key that only the relay gets.
import { createCipheriv, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { pipeline, type Writable } from "node:stream";
import { cmdArguments, installedProgram } from "@codex/host";

/** The relay's one argument, as JSON in base64, which no quoting can alter. */
export interface RelayOrder {
  pipe: string;
  /** For AES-256-CTR, in hex. Each key serves one stream, so the counter starts at zero. */
  key: string;
  argv: string[];
  /** What follows the program on the command line, if the program is cmd and takes it unquoted. */
  verbatim: string | null;
}

export interface RelayedInput {
  /** To run in the sandbox, in place of the command's own. */
  argv: string[];
  input: Writable;
  close(): void;
}

export async function relayInput(argv: string[]): Promise<RelayedInput> {
  const [program = "", ...args] = argv;
  const [pipe, key] = [`\\\\.\\pipe\\codex-input-${randomUUID()}`, randomBytes(32)];
  const input = createCipheriv("aes-256-ctr", key, Buffer.alloc(16));
  const server = createServer((socket) => {
    server.close();
    // A named pipe cannot be half closed, so closing it is what ends the input.
    pipeline(input, socket, () => socket.destroy());
  });
  await once(server.listen(pipe), "listening");
  const order: RelayOrder = { pipe, key: key.toString("hex"), argv, verbatim: cmdArguments(program, args) };
  // Without the flag Node looks at each folder above the script, and the user's home folder is closed to it.
  const relay = [process.execPath, "--preserve-symlinks-main", installedProgram("codex-input.cjs")];
  return {
    argv: [...relay, Buffer.from(JSON.stringify(order)).toString("base64url")],
    input,
    close() {
      server.close();
      input.destroy();
    },
  };
}
