import { errorMessage, newId, textMessage } from "@codex/protocol";
import { type CommandSessions, runUserCommand, truncateMiddle, userCommandItem } from "@codex/tools";
import type { History } from "../history.ts";
import type { ActiveTurn } from "../turn/active-turn.ts";

const MAX_BYTES_FOR_MODEL = 40_000;

export interface UserCommand {
  command: string;
  cwd: string;
  timeoutMs: number;
}

/** Runs the user's own command as an item of `turn`, and leaves its output for the model. Never rejects. */
export async function runUserShell(
  request: UserCommand,
  turn: ActiveTurn,
  sessions: CommandSessions,
  history: History,
): Promise<void> {
  const item = userCommandItem(sessions, newId(), request.command, request.cwd);
  const onOutput = (delta: string): void =>
    turn.notify("item/commandExecution/outputDelta", { ...turn.ref, itemId: item.id, delta });
  turn.startItem(item);
  const ended = await runUserCommand(sessions, { ...request, item, onOutput }, turn.signal).catch((error: unknown) => ({
    ...item,
    status: "failed" as const,
    aggregatedOutput: errorMessage(error),
  }));
  const output = truncateMiddle(ended.aggregatedOutput ?? "", MAX_BYTES_FOR_MODEL);
  const note = `<command>\n${request.command}\n</command>\n<result>\nExit code: ${ended.exitCode}\nOutput:\n${output}\n</result>`;
  history.addBetweenSteps(textMessage("user", `<user_shell_command>\n${note}\n</user_shell_command>`));
  turn.completeItem(ended);
}
