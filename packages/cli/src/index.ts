import { normalizePathVariable } from "@codex/host";
import { plainText } from "@codex/ui-model/terminal";
import { errorCode, errorMessage, fileErrorReason, RpcError, UserError } from "@codex/protocol";
import { CommanderError } from "commander";
import * as z from "zod";
import { buildProgram } from "./program.ts";

export { hasChatted } from "./chat-command.ts";

const USAGE_ERROR = 2;

/** Reports an error that ends the program, and returns the exit status. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : USAGE_ERROR;
  const expected = error instanceof UserError || error instanceof RpcError;
  const stack = process.env.CODEX_DEBUG && error instanceof Error ? error.stack : undefined;
  const advice = expected || stack ? "" : "\nThis is a fault in codex. Set CODEX_DEBUG=1 to see where it arose.";
  process.stderr.write(`error: ${plainText(stack ?? errorMessage(error))}${advice}\n`);
  return 1;
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => (stream.writableLength === 0 ? resolve(null) : stream.write("", resolve)));
}

/** A reader that has gone, such as `head` or a closed terminal, is no fault. Output that was lost in any other way is. */
function reportLostOutput(error: Error | null): void {
  if (!error || errorCode(error) === "EPIPE" || (process.stdout.isTTY && errorCode(error) === "EIO")) return;
  process.exitCode = report(new UserError(`Cannot write standard output: ${fileErrorReason(error)}.`));
}

/** It goes into the process's own environment, from which proxies and certificates are read too. */
async function applyEnvFile(): Promise<void> {
  const { readEnvFile } = await import("@codex/auth");
  const { variables, warnings } = await readEnvFile(process.env);
  Object.assign(process.env, variables);
  for (const warning of warnings) process.stderr.write(`warning: ${plainText(warning)}\n`);
}

/** Runs the command line, then ends the process. */
export async function main(args: string[]): Promise<never> {
  normalizePathVariable();
  // Most schemas parse once or twice, so compiling them costs more than it saves.
  z.config({ jitless: true });
  process.on("uncaughtException", (error) => process.exit(report(error)));
  let outputError: Error | null = null;
  process.stdout.on("error", (error: Error) => (outputError ??= error));
  process.stderr.on("error", () => {});
  try {
    await buildProgram(args).hook("preAction", applyEnvFile).parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = report(error);
  }
  await flushed(process.stdout);
  reportLostOutput(outputError ?? process.stdout.errored);
  await flushed(process.stderr);
  process.exit();
}

/** For `dist/sdk.js`. */
export const loadSdk = (): Promise<unknown> => {
  normalizePathVariable();
  return import("@codex/sdk");
};
