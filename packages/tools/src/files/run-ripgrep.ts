import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { findProject } from "@codex/config";
import { ancestors, checkRegularFile } from "@codex/host";
import { fileErrorReason, Timeout } from "@codex/protocol";
import { StartError, startProcess, type StreamName } from "@codex/sandboxing";
import { bundledRipgrep } from "../ripgrep.ts";
import { ToolError } from "../tool.ts";

const TIMEOUT_MS = 30_000;
const LAST_OWN_EXIT_CODE = 2;
const IGNORE_FILES = [".gitignore", ".ignore", ".rgignore", ".git/info/exclude"];

/** Dot files count, Git's own data does not, and ignore files hold outside a repository too. Links are not followed. */
function walkOptions(folder: string): string[] {
  // In a repository the flag would bring in ignore files from above it, such as the `*` of a home folder under Git.
  return ["--hidden", "--glob=!.git", ...(findProject(folder).isRepository ? [] : ["--no-require-git"])];
}

/** Ripgrep would wait for ever on a named pipe. One further down is left to the time limit. */
function checkIgnoreFiles(folder: string, target: string, options: string[]): void {
  const own = options.flatMap((option) => /^--ignore-file=(.*)/.exec(option)?.[1] ?? []);
  const start = resolve(folder, target);
  const usual = [start, ...ancestors(start)].flatMap((each) => IGNORE_FILES.map((name) => join(each, name)));
  for (const path of [...own.map((name) => resolve(folder, name)), ...usual]) {
    if (!existsSync(path) || existsSync(`${path}/.`)) continue;
    try {
      checkRegularFile(path);
    } catch (error) {
      throw new ToolError(`Cannot read ${path}: ${fileErrorReason(error)}.`);
    }
  }
}

/** Runs ripgrep until it ends or `onText` returns false. Returns its exit code, or null if `onText` stopped it. */
export async function runRipgrep(
  options: string[],
  place: { cwd: string; target: string; signal: AbortSignal },
  onText: (text: string, stream: StreamName) => boolean,
): Promise<number | null> {
  const program = bundledRipgrep();
  if (!program) throw new ToolError("This install has no ripgrep for this platform. Use grep or find in a command.");
  checkIgnoreFiles(place.cwd, place.target, options);
  const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  let satisfied = false;
  let fault: string | null = null;
  const ripgrep = await startProcess({
    argv: [program, "--no-config", "--path-separator=/", ...options, ...walkOptions(place.cwd), "--", place.target],
    cwd: place.cwd,
    // For the user's global ignore file.
    env: { HOME: process.env.HOME, XDG_CONFIG_HOME: process.env.XDG_CONFIG_HOME },
    confinement: null,
    onOutput(chunk, stream) {
      if (satisfied || onText(decoders[stream].write(chunk), stream)) return;
      satisfied = true;
      void ripgrep.stop();
    },
  }).catch((error: unknown) => {
    throw error instanceof StartError ? new ToolError(error.message) : error;
  });
  const giveUp = (reason: string): void => {
    fault = reason;
    void ripgrep.stop();
  };
  const onAbort = (): void => giveUp("The search was aborted by the user.");
  const timer = new Timeout(
    () => giveUp(`The search took over ${TIMEOUT_MS / 1000} s. Try a smaller folder.`),
    TIMEOUT_MS,
  );
  place.signal.addEventListener("abort", onAbort);
  if (place.signal.aborted) onAbort();
  const exitCode = await ripgrep.exited;
  timer.clear();
  place.signal.removeEventListener("abort", onAbort);
  if (fault) throw new ToolError(fault);
  if (satisfied) return null;
  // A crash must not pass for a search with no matches.
  if (exitCode > LAST_OWN_EXIT_CODE) throw new ToolError(`ripgrep ended with code ${exitCode}. Search with a command.`);
  return exitCode;
}
