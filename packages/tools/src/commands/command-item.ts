import type { CommandAction, ItemOf } from "@codex/protocol";

/** The item of a command that has not run yet. */
export function commandItem(
  id: string,
  command: string,
  cwd: string,
  commandActions: CommandAction[],
): ItemOf<"commandExecution"> {
  return {
    type: "commandExecution",
    id,
    command,
    cwd,
    processId: null,
    source: "agent",
    status: "inProgress",
    commandActions,
    aggregatedOutput: null,
    exitCode: null,
    durationMs: null,
  };
}
