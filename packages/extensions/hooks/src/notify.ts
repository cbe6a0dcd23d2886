// `notify`: a program that is told of each finished turn.
import { launchEnvironment } from "@codex/config";
import type { ThreadPort, TurnPort } from "@codex/extension";
import { startDetached } from "@codex/host";
import { fileErrorReason, UserError } from "@codex/protocol";
import { truncateMiddle } from "@codex/tools";

/** One argument holds 128 KB on Linux, and JSON makes text longer. */
const MAX_TEXT_BYTES = 20_000;

export interface TurnTexts {
  prompts: string[];
  reply: string | null;
}

/** The program is not waited for, and may outlive us. */
export async function notifyOfTurn(thread: ThreadPort, turn: TurnPort, { prompts, reply }: TurnTexts): Promise<void> {
  const [program, ...args] = thread.loaded.config.notify ?? [];
  if (!program) return;
  const payload = {
    type: "agent-turn-complete",
    "thread-id": thread.id,
    "turn-id": turn.id,
    cwd: turn.cwd,
    "input-messages": prompts.map((text) => truncateMiddle(text, Math.floor(MAX_TEXT_BYTES / prompts.length))),
    "last-assistant-message": reply && truncateMiddle(reply, MAX_TEXT_BYTES),
  };
  const { commands } = thread;
  const place = { env: await commands.variables(false), cwd: turn.cwd, codexHome: commands.codexHome };
  const env = launchEnvironment([program, ...args], place);
  try {
    await startDetached(program, [...args, JSON.stringify(payload)], { cwd: turn.cwd, env });
  } catch (error) {
    throw new UserError(`The notify program ${program} did not start: ${fileErrorReason(error)}.`);
  }
}
