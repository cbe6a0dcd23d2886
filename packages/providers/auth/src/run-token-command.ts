import { existsSync, mkdirSync } from "node:fs";
import { launchEnvironment } from "@codex/config";
import { resolvePath, runProgram, type RunResult, withSlashes } from "@codex/host";
import { cutToLength, decodeText, errorMessage, fileErrorReason, UserError } from "@codex/protocol";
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

/** `result.failure` is not used: it repeats the arguments, which may be secret. */
function failureReason(result: RunResult, { timeoutMs }: TokenCommand): string {
  if (result.isMaxBuffer) return "it printed far more than a token";
  if (result.timedOut) return `it did not end within timeout_ms (${timeoutMs})`;
  if (result.code) return `it cannot be started (${fileErrorReason(result.cause)})`;
  const ending = result.signal ? `it was ended by ${result.signal}` : `it exited with ${result.exitCode}`;
  const complaint = cutToLength(decodeText(result.stderr).trim(), MAX_QUOTED_CHARACTERS);
  return complaint ? `${ending} (${complaint})` : ending;
}

async function outputOf(command: TokenCommand, { codexHome, env }: Home): Promise<Buffer> {
  // Not in the project: the command has no sandbox, and many programs load code from their working folder.
  mkdirSync(codexHome, { recursive: true, mode: 0o700 });
  const cwd = resolvePath(codexHome, command.cwd);
  if (!existsSync(cwd)) throw new Error(`its folder ${cwd} does not exist`);
  const program = withSlashes(command.command).includes("/") ? resolvePath(cwd, command.command) : command.command;
  const limits = {
    killSignal: "SIGKILL",
    maxBuffer: MAX_OUTPUT_BYTES,
    timeoutMs: command.timeoutMs || Infinity,
  } as const;
  const variables = launchEnvironment([program, ...command.args], { env, cwd, codexHome });
  const result = await runProgram(program, command.args, { cwd, env: variables, ...limits });
  if (result.exitCode !== 0) throw new Error(failureReason(result, command));
  return result.stdout;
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
