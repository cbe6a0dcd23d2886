// The user's own programs, which the chat starts on their machine: editor, clipboard and status line.
import { spawn } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchEnvironment, scratchFolder, trustedEnvironment } from "@codex/app-server-client";
import { loadExeca } from "@codex/host";
import { decodeText, UserError } from "@codex/protocol";
import type { Terminal } from "./terminal.ts";

const TIMEOUT_MS = 3000;
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
const COPIERS = [
  ["pbcopy"],
  ["wl-copy"],
  ["xclip", "-selection", "clipboard"],
  ["xsel", "--clipboard", "--input"],
  ["clip.exe"],
];
const IMAGE_PASTERS = [
  ["pngpaste", "-"],
  ["wl-paste", "--type", "image/png"],
  ["xclip", "-selection", "clipboard", "-target", "image/png", "-out"],
];

/** A program's output, or null if it is missing, fails or takes too long. */
export function outputOf(
  [program = "", ...args]: string[],
  input = "",
  place: { cwd?: string; env: NodeJS.ProcessEnv } = { env: trustedEnvironment({ env: process.env }) },
): Promise<Buffer | null> {
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      ...place,
      stdio: ["pipe", "pipe", "ignore"],
      timeout: TIMEOUT_MS,
      killSignal: "SIGKILL",
    });
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (): void => {
      child.stdout.destroy();
      resolve(child.exitCode === 0 ? Buffer.concat(chunks) : null);
    };
    child.stdout.on("data", (chunk: Buffer) =>
      (size += chunk.length) > MAX_OUTPUT_BYTES ? finish() : chunks.push(chunk),
    );
    child.stdin.on("error", () => {}).end(input);
    // A clipboard program leaves a child behind that holds the pipe open.
    child.on("error", finish).on("close", finish);
    child.on("exit", () => setTimeout(finish, 200).unref());
  });
}

/** Returns false if only the terminal could be asked, which gives no answer. */
export async function copyToClipboard(text: string, terminal: Terminal): Promise<boolean> {
  for (const command of process.env.SSH_TTY ? [] : COPIERS) {
    if (await outputOf(command, text)) return true;
  }
  terminal.write(`\u001b]52;c;${Buffer.from(text).toString("base64")}\u0007`);
  return false;
}

/** As a data URL. */
export async function clipboardImage(): Promise<string> {
  for (const command of IMAGE_PASTERS) {
    const bytes = await outputOf(command);
    if (bytes?.toString("latin1", 1, 4) === "PNG") return `data:image/png;base64,${bytes.toString("base64")}`;
  }
  throw new UserError(
    "Found no image on the clipboard. Reading one needs pngpaste, wl-paste or xclip. Pasting a file's path works too.",
  );
}

export async function editInEditor(text: string, terminal: Terminal): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR;
  if (!editor) throw new UserError("Set VISUAL or EDITOR to your editor, and start codex again.");
  const env = launchEnvironment(editor, { env: process.env });
  const folder = scratchFolder("message");
  const file = join(folder, "message.md");
  try {
    writeFileSync(file, text);
    // The variable may hold flags, as in `code --wait`.
    const { execa } = await loadExeca();
    // With `cleanup`, execa would take a Ctrl+C that is meant for the editor as the end of this process.
    const options = { env, extendEnv: false, stdio: "inherit", reject: false, cleanup: false } as const;
    const { failed } = await terminal.lend(() => execa("/bin/sh", ["-c", `${editor} "$1"`, "sh", file], options));
    if (failed) throw new UserError(`The editor (${editor}) failed, so the message is unchanged.`);
    return decodeText(readFileSync(file)).trimEnd();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
