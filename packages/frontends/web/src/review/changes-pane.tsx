import { CircleCheck, FileDiff, Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import * as z from "zod";
import { request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { isNarrow } from "../state/narrow.ts";
import { savedStore } from "../state/saved.ts";
import { useStore } from "../state/store.ts";
import { attempt } from "../state/toasts.ts";
import type { ThreadView } from "../thread/session.ts";
import { IconButton, Segments } from "../ui/buttons.tsx";
import { Options } from "../ui/form.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { CommentBar } from "./comment-bar.tsx";
import { commentsOf } from "./comments.ts";
import { DiffView, type Layout } from "./diff-view.tsx";
import { showRestore } from "./restore.tsx";
import { usePages } from "./use-pages.ts";
import { type ChangedTurn, useChangedTurns, useTurnChanges } from "./use-turn-changes.ts";

const savedLayout = savedStore<Layout>("layout", () => z.enum(["unified", "split"]), "unified");

interface SourceProps {
  thread: ThreadView;
  layout: Layout;
}

/** Comments can still be read and sent where there is no diff to put them on. */
function NoDiff({ thread, children }: { thread: ThreadView; children: ReactNode }): ReactNode {
  const placed = useStore(commentsOf(thread.state.id)).map((comment) => ({ comment, place: null }));
  return (
    <>
      {children}
      <CommentBar thread={thread} placed={placed} />
    </>
  );
}

function TurnChanges({ turn, ...rest }: SourceProps & { turn: ChangedTurn }): ReactNode {
  return (
    <Loaded query={useTurnChanges(rest.thread.state.id, turn)}>{(paged) => <DiffView {...paged} {...rest} />}</Loaded>
  );
}

function GitChanges({ thread, layout }: SourceProps): ReactNode {
  const { cwd } = thread.state.settings;
  const firstPage = useQuery("workspace/diff", { cwd }, { refreshOn: ["turn/completed"] });
  return (
    <Loaded
      query={usePages(firstPage, (cursor) => request("workspace/diff", { cwd, cursor }))}
      failure="There is no Git diff"
    >
      {(paged) =>
        paged.fileCount === 0 ? (
          <NoDiff thread={thread}>
            <Empty icon={CircleCheck} title="Nothing to commit" text="No file differs from the last commit." />
          </NoDiff>
        ) : (
          <DiffView {...paged} layout={layout} thread={thread} />
        )
      }
    </Loaded>
  );
}

export function ChangesPane({ thread }: { thread: ThreadView }): ReactNode {
  const { state } = thread;
  const [source, setSource] = useState<"turn" | "git">("turn");
  const chosenLayout = useStore(savedLayout);
  const layout = useStore(isNarrow) ? "unified" : chosenLayout;
  const isBusy = state.activeTurn !== null;
  const turns = useChangedTurns(thread);
  const [chosenId, setChosenId] = useState<string | null>(null);
  const turn =
    source === "turn" ? (turns.data?.find(({ turnId }) => turnId === chosenId) ?? turns.data?.[0]) : undefined;
  return (
    <>
      <div className="toolbar">
        <Segments label="Changes of" options={{ turn: "Turn", git: "Git" }} value={source} onChange={setSource} />
        <Segments
          label="Layout"
          options={{ unified: "Unified", split: "Side by side" }}
          value={layout}
          onChange={(value) => savedLayout.set(value)}
        />
        <span className="spacer" />
        <button
          className="button"
          disabled={isBusy || turn?.isUndone}
          title={turn ? "Undo the turn that is shown" : "Undo the last turn that changed files"}
          onClick={() => attempt(() => showRestore("undo", state, { turnId: turn?.turnId }))}
        >
          <Undo2 /> Undo
        </button>
        <IconButton icon={Redo2} label="Redo" disabled={isBusy} onClick={() => showRestore("redo", state)} />
      </div>
      {source === "git" && <GitChanges thread={thread} layout={layout} />}
      {source === "turn" && (
        <Loaded query={turns}>
          {(all) =>
            turn ? (
              <>
                <div className="toolbar">
                  <select aria-label="Turn" value={turn.turnId} onChange={({ target }) => setChosenId(target.value)}>
                    <Options options={all.map(({ turnId, label }) => [turnId, label])} />
                  </select>
                  {turn.isUndone && <Badge>undone</Badge>}
                  {turn.edits && <Badge>without changes by commands</Badge>}
                </div>
                <TurnChanges key={turn.turnId} thread={thread} layout={layout} turn={turn} />
              </>
            ) : (
              <NoDiff thread={thread}>
                <Empty
                  icon={FileDiff}
                  title="No changes yet"
                  text="When a turn changes files, its diff is here to read and comment on."
                />
              </NoDiff>
            )
          }
        </Loaded>
      )}
    </>
  );
}
