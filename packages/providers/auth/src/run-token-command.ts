// It runs before the first request, so it uses Node's own `execFile`, which costs nothing to load.
import { execFile, type ExecFileException } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { launchEnvironment } from "@codex/config";
import { resolvePath } from "@codex/host";
import { cutToLength, decodeText, errorMessage, fileErrorReason, Timeout, UserError } from "@codex/protocol";
import type { Home } from "./credential.ts";

const MAX_OUTPUT_BYTES = 64 * 1024;
const MAX_QUOTED_CHARACTERS = 500;

export interface TokenCommand {
  providerId: string;
  command: string;
  args: string[];
  /** Relative to the home folder. */
  cwd: string;
  timeoutMs: number;
  /** 0 keeps a token until the provider refuses it. */
  refreshIntervalMs: number;
}

/** Node's own message is not used: it repeats the arguments, which may be secret. */
function failureReason(error: ExecFileException, stderr: Buffer, { timeoutMs }: TokenCommand): string {
  if (error.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") return "it printed far more than a token";
  if (error.killed) return `it did not end within timeout_ms (${timeoutMs})`;
  if (typeof error.code === "string") return `it cannot be started (${fileErrorReason(error)})`;
  const ending = error.signal ? `it was ended by ${error.signal}` : `it exited with ${error.code}`;
  const complaint = cutToLength(decodeText(stderr).trim(), MAX_QUOTED_CHARACTERS);
  return complaint ? `${ending} (${complaint})` : ending;
}

function outputOf(command: TokenCommand, { codexHome, env }: Home): Promise<Buffer> {
  // Not in the project: the command has no sandbox, and many programs load code from their working folder.
  mkdirSync(codexHome, { recursive: true, mode: 0o700 });
  const cwd = resolvePath(codexHome, command.cwd);
  if (!existsSync(cwd)) throw new Error(`its folder ${cwd} does not exist`);
  const program = command.command.includes("/") ? resolvePath(cwd, command.command) : command.command;
  const limits = { killSignal: "SIGKILL", maxBuffer: MAX_OUTPUT_BYTES } as const;
  const variables = launchEnvironment([program, ...command.args], { env, cwd, codexHome });
  return new Promise((resolve, reject) => {
    const options = { cwd, env: variables, encoding: "buffer", ...limits } as const;
    const child = execFile(program, command.args, options, (error, stdout, stderr) => {
      timer.clear();
      if (error) reject(new Error(failureReason(error, stderr, command)));
      else resolve(stdout);
    });
    const timer = new Timeout(() => {
      // What the command started may still hold its output open.
      for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
      child.kill("SIGKILL");
    }, command.timeoutMs || Infinity);
    child.stdin?.end();
  });
}

/** The token that `command` prints. Throws a `UserError` that says why there is none. */
export async function runTokenCommand(command: TokenCommand, home: Home): Promise<string> {
  try {
    const token = decodeText(await outputOf(command, home)).trim();
    if (token === "") throw new Error("it printed nothing");
    if (/[^\x20-\x7e]/.test(token)) throw new Error("it printed several lines, or a character that no token has");
    return token;
  } catch (error) {
    throw new UserError(
      `The command ${command.command} gave no token: ${errorMessage(error)}. ` +
        `Run it yourself, or correct model_providers.${command.providerId}.auth.`,
    );
  }
}
