import { clockMs, type CommandAction } from "@codex/protocol";
import { commandItem } from "../commands/command-item.ts";
import { truncateMiddle } from "../output-buffer.ts";
import type { Action, CallContext } from "../tool.ts";
import { checkVisible } from "./access.ts";
import { suggestingPaths } from "./near-paths.ts";

export const MAX_READ_BYTES = 40_000;

/** An action that only looks at `path`, and that front ends show as a command. */
export function readAction(
  context: CallContext,
  path: string,
  shownAs: CommandAction,
  read: () => Promise<string>,
): Action {
  const item = commandItem(context.callId, shownAs.command, context.cwd, [shownAs]);
  return {
    access: { kind: "read", paths: [path] },
    item,
    async run() {
      checkVisible(context, [path]);
      const startedAt = clockMs();
      const text = truncateMiddle(await suggestingPaths(path, context, read), MAX_READ_BYTES);
      const durationMs = Math.round(clockMs() - startedAt);
      return { text, item: { ...item, status: "completed", exitCode: 0, aggregatedOutput: text, durationMs } };
    },
  };
}
