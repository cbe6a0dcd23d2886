import { type ReactNode, useEffect, useMemo } from "react";
import { Rows } from "@codex/ui-model";
import { Transcript } from "../chat/transcript.tsx";
import { useQuery } from "../connection/use-query.ts";
import { showDialog } from "../ui/dialog.tsx";
import { Loaded } from "../ui/states.tsx";

const POLL_MS = 1000;

/** An agent's thread is its parent's to run, so it is read again and again, not joined. */
function AgentTranscript({ threadId }: { threadId: string }): ReactNode {
  const query = useQuery("thread/read", { threadId, includeTurns: true }, { refreshOn: ["thread/status/changed"] });
  const thread = query.data?.thread;
  const rows = useMemo(() => {
    const all = new Rows();
    for (const turn of thread?.turns ?? []) all.addTurn(turn);
    return all.all;
  }, [thread]);
  useEffect(() => {
    const timer = thread?.status.type === "active" ? setTimeout(query.reload, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [thread]);
  return (
    <div className="agent-transcript">
      <Loaded query={query}>{(read) => <Transcript rows={rows} cwd={read.thread.cwd} state={null} />}</Loaded>
    </div>
  );
}

export function showAgent(threadId: string, name: string): void {
  showDialog({ title: `Agent: ${name}`, kind: "wide", content: () => <AgentTranscript threadId={threadId} /> });
}
