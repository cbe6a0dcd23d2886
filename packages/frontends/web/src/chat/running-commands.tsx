import { scriptOf, type ThreadState, visibleText } from "@codex/ui-model";
import { SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { usePolling, useQuery } from "../connection/use-query.ts";
import { oneLine } from "../text/format.ts";
import { ActionRow } from "./action-row.tsx";
import { StopCommand } from "./stop-command.tsx";

/** What goes on after its turn, and may have scrolled out of view: commands, and the jobs that ended ones left. */
export function RunningCommands({ state: { id: threadId, running } }: { state: ThreadState }): ReactNode {
  const query = useQuery(
    "thread/backgroundTerminals/list",
    { threadId, limit: 100 },
    { refreshOn: ["turn/completed", "item/completed"] },
  );
  // Nothing tells of a job's end.
  usePolling(query, ({ data }) => data.length > 0);
  const commands =
    query.data?.data.filter(({ itemId, hasEnded }) => hasEnded || running.commands.get(itemId)?.isInBackground) ?? [];
  if (commands.length === 0) return null;
  return (
    <div className="running-commands" role="group" aria-label="Still running">
      {commands.map(({ processId, command }) => {
        const script = scriptOf({ command });
        return (
          <ActionRow
            key={processId}
            icon={SquareTerminal}
            verb="Still running"
            object={<code>{visibleText(oneLine(script, 200))}</code>}
            control={<StopCommand threadId={threadId} processId={processId} script={script} />}
          />
        );
      })}
    </div>
  );
}
