import { errorMessage, type ItemOf, type Message, newId, textMessage } from "@codex/protocol";
import { type CommandSessions, runUserCommand, truncateMiddle, userCommandItem } from "@codex/tools";
import type { Guard } from "../policy/guard.ts";
import type { ActiveTurn } from "../turn/active-turn.ts";

const MAX_BYTES_FOR_MODEL = 40_000;

export interface UserCommand {
  command: string;
  cwd: string;
  timeoutMs: number;
  confinement: Guard["confinement"];
  origin?: ItemOf<"commandExecution">["origin"];
  /** With this, the user can send the command to the background. */
  onDetach?: () => void;
}

/** Runs a command that the user gave, as an item of `turn`. It needs no approval. Never rejects. */
export async function runAsItem(
  { origin, ...request }: UserCommand,
  turn: ActiveTurn,
  sessions: CommandSessions,
): Promise<ItemOf<"commandExecution">> {
  const item = { ...userCommandItem(sessions, newId(), request.command, request.cwd), ...(origin && { origin }) };
  const onOutput = (delta: string): void =>
    turn.notify("item/commandExecution/outputDelta", { ...turn.ref, itemId: item.id, delta });
  turn.recordCommandStart(item);
  turn.startItem(item);
  const ended = await runUserCommand(sessions, { ...request, item, onOutput }, turn.signal).catch((error: unknown) => ({
    ...item,
    status: "failed" as const,
    aggregatedOutput: errorMessage(error),
  }));
  turn.completeItem(ended);
  return ended;
}

/** Resolves when the command ends or goes to the background. `report` gets its item whenever it ends. */
export function runUntilDetached(
  request: UserCommand,
  turn: ActiveTurn,
  sessions: CommandSessions,
  report: (item: ItemOf<"commandExecution">) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    runAsItem({ ...request, onDetach: resolve }, turn, sessions)
      .then(report)
      .then(resolve, reject);
  });
}

/** What the model is told of a command that the user ran. */
export function userShellNote(command: string, { aggregatedOutput, exitCode }: ItemOf<"commandExecution">): Message {
  const output = truncateMiddle(aggregatedOutput ?? "", MAX_BYTES_FOR_MODEL);
  const note = `<command>\n${command}\n</command>\n<result>\nExit code: ${exitCode}\nOutput:\n${output}\n</result>`;
  return textMessage("user", `<user_shell_command>\n${note}\n</user_shell_command>`);
}
