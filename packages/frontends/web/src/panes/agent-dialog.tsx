import { type ReactNode, useMemo } from "react";
import { itemRows, type Row, Rows } from "@codex/ui-model";
import type { ThreadStatus } from "@codex/protocol";
import { Transcript } from "../chat/transcript.tsx";
import { usePolling, useQuery } from "../connection/use-query.ts";
import { showDialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/states.tsx";

/** An agent's questions are put in its parent's thread, so only its status tells that its newest item waits. */
function heldIn(rows: Row[], status: ThreadStatus): Set<string> {
  const newest = itemRows(rows).at(-1);
  return new Set(newest && status.type === "active" && status.activeFlags.length > 0 ? [newest.item.id] : []);
}

/** An agent's thread is its parent's to run, so it is read again and again, not joined. */
function AgentTranscript({ threadId }: { threadId: string }): ReactNode {
  const query = useQuery("thread/read", { threadId, includeTurns: true }, { refreshOn: ["thread/status/changed"] });
  const thread = query.data?.thread;
  const rows = useMemo(() => new Rows(thread?.turns ?? [], query.data?.notices).all, [thread]);
  usePolling(query, (read) => read.thread.status.type === "active");
  return (
    <div className="agent-transcript">
      <Loaded query={query}>
        {(read) => (
          <Transcript rows={rows} cwd={read.thread.cwd} state={null} heldItemIds={heldIn(rows, read.thread.status)} />
        )}
      </Loaded>
    </div>
  );
}

export function showAgent(threadId: string, name: string): void {
  showDialog({ title: `Agent: ${name}`, kind: "wide", content: () => <AgentTranscript threadId={threadId} /> });
}
