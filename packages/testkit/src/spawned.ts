import { spawn } from "node:child_process";
import type { OpenTransport } from "@codex/app-server-client";
import { LineSplitter, MAX_MESSAGE_BYTES, parseJson } from "@codex/protocol";
import { CODEX_BIN } from "./program.ts";
import type { TestProject } from "./project.ts";

/** A transport to the built program, on its standard input and output. `args` includes `app-server`. */
export function spawned({ cwd, env }: TestProject, args = ["app-server"]): OpenTransport {
  return (events) => {
    const child = spawn(process.execPath, [CODEX_BIN, ...args], { cwd, env });
    const tooLong = (): void => events.lost("The app-server sent a message that is too large to read.");
    const lines = new LineSplitter({ line: (text) => events.message(parseJson(text)), tooLong }, MAX_MESSAGE_BYTES);
    let stderr = "";
    child.stdout.on("data", (chunk: Buffer) => lines.push(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
    child.stdin.on("error", () => {});
    child.on("close", (status) => events.lost(`The app-server has ended (status ${status}). ${stderr}`));
    const ended = new Promise<void>((resolve) => child.on("close", () => resolve()));
    return {
      inProcess: false,
      send: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`),
      close() {
        child.stdin.end();
        return ended;
      },
    };
  };
}
