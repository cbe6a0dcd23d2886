import type { Result, Thread } from "@codex/protocol";
import { Rows, threadTitle } from "@codex/ui-model";
import { type ReactNode, useMemo } from "react";
import { Transcript } from "../chat/transcript.tsx";
import { request } from "../connection/connection.ts";
import { Button } from "../ui/buttons.tsx";
import { Notice } from "../ui/states.tsx";
import { TopBar } from "./top-bar.tsx";

export function isArchived({ path }: Thread): boolean {
  return /[\\/]archived_sessions[\\/][^\\/]+$/.test(path ?? "");
}

/** An archived thread is read, not joined. */
export function ArchivedThread({ thread, notices }: Result<"thread/read">): ReactNode {
  const rows = useMemo(() => new Rows(thread.turns, notices).all, [thread]);
  return (
    <>
      <TopBar title={threadTitle(thread)} />
      <div className="split">
        <section className="chat" aria-label="Chat">
          <Transcript rows={rows} cwd={thread.cwd} state={null} />
          <div className="dock">
            <div className="row">
              <Notice level="info">This thread is archived. Bring it back to go on with it.</Notice>
              <Button
                label="Bring it back"
                className="primary"
                onClick={() => request("thread/unarchive", { threadId: thread.id })}
              />
            </div>
          </div>
        </section>
      </div>
    </>
  );
}
