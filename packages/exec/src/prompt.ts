import { fstatSync } from "node:fs";
import { isFedByCommand } from "@codex/host";
import { decodeText, Timeout, UserError } from "@codex/protocol";

const MAX_STDIN_MB = 4;
/** Programs that start us often leave a pipe open and never write to it. */
const SILENCE_LIMIT_MS = 3000;

/** False for a terminal, `/dev/null` and a closed descriptor. */
function isStdinRedirected(): boolean {
  try {
    // Without `bigint`, a pipe's stats stay in a buffer that Node's module loader then misreads, and it skips symbolic links.
    return !fstatSync(0, { bigint: true }).isCharacterDevice();
  } catch {
    return false;
  }
}

/** All of standard input, or null if none of it arrives within `timeoutMs` and no command is about to print it. */
function readStdin(timeoutMs: number | null): Promise<string | null> {
  const { stdin } = process;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const giveUp = (): void => {
      if (isFedByCommand()) return void process.stderr.write("Waiting for the command on standard input.\n");
      stdin.destroy();
      resolve(null);
    };
    const timer = new Timeout(giveUp, timeoutMs ?? Infinity);
    stdin.on("data", (chunk: Buffer) => {
      timer.clear();
      chunks.push(chunk);
      size += chunk.length;
      if (size <= MAX_STDIN_MB * 1024 * 1024) return;
      stdin.destroy();
      reject(
        new UserError(
          `Standard input is larger than ${MAX_STDIN_MB} MB. Save it to a file, and name that in the prompt.`,
        ),
      );
    });
    stdin.on("error", (error) => reject(new UserError(`Cannot read standard input: ${error.message}`)));
    stdin.on("end", () => {
      timer.clear();
      resolve(decodeText(Buffer.concat(chunks)));
    });
  });
}

/**
 * The prompt from the argument, standard input or both. Empty if there is none. A follow-up that has an argument leaves
 * standard input alone, so that a shell loop can read one message after another from it.
 */
export async function readPrompt(argument: string | undefined, isFollowUp: boolean): Promise<string> {
  if (argument === "-") return (await readStdin(null)) ?? "";
  if (!isStdinRedirected()) return argument ?? "";
  if (argument === undefined) return (await readStdin(null)) ?? "";
  if (isFollowUp) {
    process.stderr.write('Standard input is left unread. To use it, give "-" and send the whole prompt there.\n');
    return argument;
  }

  const piped = await readStdin(SILENCE_LIMIT_MS);
  if (piped === null) {
    const seconds = SILENCE_LIMIT_MS / 1000;
    process.stderr.write(
      `Nothing came on standard input in ${seconds} s, so it is left out. To wait for it, give "-" and send the whole prompt there.\n`,
    );
  }
  return piped?.trim() ? `${argument}\n\n<stdin>\n${piped.replace(/\n$/, "")}\n</stdin>` : argument;
}
