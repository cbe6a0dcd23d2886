import { threadTitle } from "@codex/ui-model";
import { inputLabel, ownInput } from "@codex/protocol";
import {
  Archive,
  Columns2,
  Folder,
  FolderGit2,
  GitBranch,
  GitFork,
  Maximize2,
  MessageSquare,
  Pencil,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { Chat } from "../chat/chat.tsx";
import { type Query, useQuery } from "../connection/use-query.ts";
import { PANE_VIEWS } from "../panes/index.ts";
import { pendingQuestions } from "../questions/pending.ts";
import { useStore } from "../state/store.ts";
import { baseName } from "../text/format.ts";
import { archive, askForName, branch } from "../thread/actions.tsx";
import type { WorkContext } from "../thread/work-context.ts";
import type { ThreadView } from "../thread/session.ts";
import { showWorktrees } from "../thread/worktrees.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { IconButton } from "../ui/buttons.tsx";
import { Loaded } from "../ui/states.tsx";
import { ArchivedThread, isArchived } from "./archived-thread.tsx";
import { hrefOf, type Pane, PANES } from "./route.ts";
import { TopBar } from "./top-bar.tsx";

interface ScreenProps<Thread> {
  thread: Thread;
  pane: Pane | null;
  context: WorkContext;
}

function titleOf({ state, rows }: ThreadView): string {
  const first = rows.find((row) => row.kind === "item" && row.opensTurn);
  const typed = first?.kind === "item" && first.item.type === "userMessage" ? inputLabel(ownInput(first.item)) : "";
  return threadTitle({ name: state.name, preview: state.opened.thread.preview || typed });
}

function Tabs({ threadId, pane, needsUser }: { threadId: string; pane: Pane | null; needsUser: boolean }): ReactNode {
  const memories = useQuery("memory/list", { threadId, limit: 1000 }, { refreshOn: ["memory/saved"] });
  const hasProposals = memories.data?.data.some(({ status }) => status === "pending") ?? false;
  return [null, ...PANES].map((name) => {
    const { title, icon: Icon } = name ? PANE_VIEWS[name] : { title: "Chat", icon: MessageSquare };
    const isWaiting = name === null ? needsUser : name === "memory" && hasProposals;
    return (
      <a key={title} href={hrefOf({ view: "thread", threadId, pane: name })} aria-current={name === pane && "page"}>
        <Icon /> <span>{title}</span>
        {isWaiting && <span className="dot" role="img" aria-label="waits for you" />}
      </a>
    );
  });
}

function OpenThread({ thread, pane, context }: ScreenProps<ThreadView>): ReactNode {
  const { state } = thread;
  const [isWide, setIsWide] = useState(false);
  const workspace = useQuery("workspace/read", { cwd: context.cwd }, { refreshOn: ["turn/completed"] });
  const needsUser = useStore(pendingQuestions).some(({ params }) => params.threadId === state.id);
  const title = titleOf(thread);
  const original = state.opened.thread.forkedFromId;
  const view = pane && PANE_VIEWS[pane];
  const detail = (
    <>
      <span className="fact" title={context.cwd}>
        <Folder /> {baseName(context.cwd)}
      </span>
      {original && (
        <a className="fact" href={hrefOf({ view: "thread", threadId: original, pane: null })}>
          <GitFork /> A copy. Open the original
        </a>
      )}
      {workspace.data?.branch && (
        <span className="fact">
          <GitBranch /> {workspace.data.branch}
        </span>
      )}
    </>
  );
  return (
    <>
      <TopBar title={title} detail={detail} isWorking={state.activeTurn !== null}>
        {workspace.data?.isRepository && (
          <IconButton icon={FolderGit2} label="Worktrees" onClick={() => showWorktrees(context)} />
        )}
        <IconButton icon={Pencil} label="Rename" onClick={() => askForName(state.id, title)} />
        <IconButton icon={GitFork} label="Go on in a copy" onClick={() => branch(state)} />
        <IconButton icon={Archive} label="Archive" onClick={() => archive(state)} />
      </TopBar>
      <nav className="tabs" aria-label="Views of the thread">
        <Tabs threadId={state.id} pane={pane} needsUser={needsUser} />
        {view && (
          <IconButton
            className="widen"
            icon={isWide ? Columns2 : Maximize2}
            label={isWide ? "Show the chat beside it" : "Use the whole width"}
            onClick={() => setIsWide(!isWide)}
          />
        )}
      </nav>
      <div className="split" data-pane={view !== null} data-wide={isWide}>
        <Chat thread={thread} context={context} />
        {view && (
          <section className="pane" aria-label={view.title}>
            <Boundary key={pane}>
              <view.Content thread={thread} />
            </Boundary>
          </section>
        )}
      </div>
    </>
  );
}

export function ThreadScreen({
  threadId,
  thread,
  ...rest
}: ScreenProps<Query<ThreadView>> & { threadId: string }): ReactNode {
  const stored = useQuery("thread/read", thread.error === null ? null : { threadId, includeTurns: true });
  if (thread.data) return <OpenThread thread={thread.data} {...rest} />;
  if (stored.data && isArchived(stored.data.thread)) return <ArchivedThread {...stored.data} />;
  return (
    <>
      <TopBar title="Thread" />
      <Loaded
        query={{ ...thread, error: stored.data || stored.error ? thread.error : null }}
        failure="This thread cannot be opened"
      >
        {() => null}
      </Loaded>
    </>
  );
}
