// A command that the user typed. It needs no approval.
import { quoteCommand, shellArgv } from "@codex/host";
import { type ItemOf, MAX_TIMER_MS } from "@codex/protocol";
import { commandItem } from "./command-item.ts";
import type { SessionOptions } from "./session.ts";
import type { CommandSessions } from "./sessions.ts";

type CommandItem = ItemOf<"commandExecution">;
type UserCommandOptions = Pick<SessionOptions, "item" | "confinement" | "cwd" | "timeoutMs" | "onOutput"> & {
  command: string;
  /** With this, the user can send the command to the background. */
  onDetach?: () => void;
};

export function userCommandItem(sessions: CommandSessions, id: string, command: string, cwd: string): CommandItem {
  const shown = quoteCommand([sessions.userShell, "-lc", command]);
  const item = commandItem(id, shown, cwd, [{ type: "unknown", command }]);
  return { ...item, source: "userShell", processId: String(sessions.newId()) };
}

/** `item` comes from `userCommandItem`. */
export async function runUserCommand(
  sessions: CommandSessions,
  { command, onDetach, ...options }: UserCommandOptions,
  signal: AbortSignal,
): Promise<CommandItem> {
  const argv = shellArgv(sessions.userShell, command);
  const timeoutMs = Math.min(options.timeoutMs ?? MAX_TIMER_MS, MAX_TIMER_MS);
  const own = { timeoutMs, id: Number(options.item.processId), argv, tty: false, mustEnd: !onDetach };
  const session = await sessions.start({ ...options, ...own }, true, signal);
  try {
    await session.wait({ maxMs: MAX_TIMER_MS, until: "exit", isChosen: true }, signal);
    if (session.running) onDetach?.();
    return await session.finalItem;
  } finally {
    sessions.reported(session);
  }
}
