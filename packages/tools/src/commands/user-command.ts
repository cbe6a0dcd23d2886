// A command that the user typed. It needs no approval.
import type { ItemOf } from "@codex/protocol";
import { commandItem } from "./command-item.ts";
import { quoteCommand } from "./quote.ts";
import type { SessionOptions } from "./session.ts";
import type { CommandSessions } from "./sessions.ts";

type CommandItem = ItemOf<"commandExecution">;
type UserCommandOptions = Pick<SessionOptions, "item" | "confinement" | "cwd" | "timeoutMs" | "onOutput"> & {
  command: string;
};

/** The longest delay that a timer can hold. */
const MAX_WAIT_MS = 2 ** 31 - 1;

export function userCommandItem(sessions: CommandSessions, id: string, command: string, cwd: string): CommandItem {
  const shown = quoteCommand([sessions.shell, "-lc", command]);
  return { ...commandItem(id, shown, cwd, [{ type: "unknown", command }]), source: "userShell" };
}

export async function runUserCommand(
  sessions: CommandSessions,
  { command, ...options }: UserCommandOptions,
  signal: AbortSignal,
): Promise<CommandItem> {
  const argv = [sessions.shell, "-c", command];
  const timeoutMs = Math.min(options.timeoutMs ?? MAX_WAIT_MS, MAX_WAIT_MS);
  const session = await sessions.start({ ...options, timeoutMs, id: sessions.newId(), argv, tty: false }, true, signal);
  try {
    await session.collect(MAX_WAIT_MS, 1000, signal);
    return await session.finalItem;
  } finally {
    sessions.reported(session);
  }
}
