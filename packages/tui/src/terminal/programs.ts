// The user's own programs, which the chat starts on their machine: editor, clipboard and status line.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchEnvironment, scratchFolder, trustedEnvironment } from "@codex/app-server-client";
import { IS_WINDOWS, loadExeca, windowsProgram } from "@codex/host";
import { decodeText, tryOr, UserError } from "@codex/protocol";
import type { Terminal } from "./terminal.ts";

const TIMEOUT_MS = 3000;
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
/** With `cleanup`, execa would take a Ctrl+C that is meant for the editor as the end of this process. */
const EXECA_OPTIONS = { extendEnv: false, reject: false, cleanup: false } as const;
const COPIERS = [
  ["pbcopy"],
  ["wl-copy"],
  ["xclip", "-selection", "clipboard"],
  ["xsel", "--clipboard", "--input"],
  ["clip.exe"],
];
const IMAGE_PASTERS = [
  ["wl-paste", "--type", "image/png"],
  ["xclip", "-selection", "clipboard", "-target", "image/png", "-out"],
];
/** Part of macOS. It converts any image, and prints it as `«data PNGf89504E47…»`. */
const MAC_PASTER = ["osascript", "-e", "the clipboard as «class PNGf»"];

/** A program's output, or null if it is missing, fails or takes too long. */
export async function outputOf(
  [program = "", ...args]: string[],
  input: string | Buffer = "",
  place: { cwd?: string; env: NodeJS.ProcessEnv } = { env: trustedEnvironment({ env: process.env }) },
): Promise<Buffer | null> {
  const { execa } = await loadExeca();
  const limits = { timeout: TIMEOUT_MS, killSignal: "SIGKILL", maxBuffer: MAX_OUTPUT_BYTES } as const;
  const output = { encoding: "buffer", stripFinalNewline: false, stderr: "ignore" } as const;
  // Windows would look in the working folder first.
  const path = IS_WINDOWS ? tryOr(() => windowsProgram(program, place.env), null) : program;
  if (path === null) return null;
  const child = execa(path, args, { ...EXECA_OPTIONS, ...place, ...limits, ...output, input });
  // A clipboard program leaves a child behind that holds the pipe open.
  child.on("exit", () => setTimeout(() => child.stdout.destroy(), 200).unref());
  const { failed, stdout } = await child;
  return failed ? null : Buffer.from(stdout);
}

/** Returns false if only the terminal could be asked, which gives no answer. */
export async function copyToClipboard(text: string, terminal: Terminal): Promise<boolean> {
  for (const command of process.env.SSH_TTY ? [] : COPIERS) {
    // clip.exe would read UTF-8 in the console's code page.
    if (await outputOf(command, Buffer.from(text, command[0] === "clip.exe" ? "utf16le" : "utf8"))) return true;
  }
  terminal.write(`\u001b]52;c;${Buffer.from(text).toString("base64")}\u0007`);
  return false;
}

/** As a data URL. */
export async function clipboardImage(): Promise<string> {
  if (IS_WINDOWS) throw new UserError("On Windows, save the image and paste its path.");
  const isMac = process.platform === "darwin";
  for (const command of isMac ? [MAC_PASTER] : IMAGE_PASTERS) {
    const output = await outputOf(command);
    const bytes = isMac ? Buffer.from(output?.toString("latin1").split("data PNGf")[1] ?? "", "hex") : output;
    if (bytes?.toString("latin1", 1, 4) === "PNG") return `data:image/png;base64,${bytes.toString("base64")}`;
  }
  const needs = isMac ? "" : " Reading one needs wl-paste or xclip.";
  throw new UserError(`Found no image on the clipboard.${needs} Pasting a file's path works too.`);
}

export async function editInEditor(text: string, terminal: Terminal): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR || (IS_WINDOWS ? "notepad" : "");
  if (!editor) throw new UserError("Set VISUAL or EDITOR to your editor, and start codex again.");
  const env = launchEnvironment(editor, { env: process.env });
  const folder = scratchFolder("message");
  const file = join(folder, "message.md");
  try {
    writeFileSync(file, text);
    const { execa } = await loadExeca();
    const options = { ...EXECA_OPTIONS, env, stdio: "inherit" } as const;
    // The variable may hold flags, as in `code --wait`. cmd looks for a program in its working folder first.
    const { failed } = await terminal.lend(() =>
      IS_WINDOWS
        ? execa(`${editor} "${file}"`, { ...options, cwd: folder, shell: true })
        : execa("/bin/sh", ["-c", `${editor} "$1"`, "sh", file], options),
    );
    if (failed) throw new UserError(`The editor (${editor}) failed, so the message is unchanged.`);
    return decodeText(readFileSync(file)).trimEnd();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
