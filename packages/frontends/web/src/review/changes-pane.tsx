import { count } from "@codex/ui-model";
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
import { Button, IconButton, Segments } from "../ui/buttons.tsx";
import { Options } from "../ui/form.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { commentsMessage, commentsOf } from "./comments.ts";
import { DiffView, type Layout } from "./diff-view.tsx";
import { showRestore } from "./restore.tsx";
import { usePages } from "./use-pages.ts";
import { type ChangedTurn, useChangedTurns, useTurnChanges } from "./use-turn-changes.ts";
import { sendText } from "../composer/send-text.ts";

const savedLayout = savedStore<Layout>("layout", () => z.enum(["unified", "split"]), "unified");

interface SourceProps {
  thread: ThreadView;
  layout: Layout;
}

function OneTurn({ thread: { state }, layout, turn }: SourceProps & { turn: ChangedTurn }): ReactNode {
  return (
    <Loaded query={useTurnChanges(state.id, turn)}>
      {(paged) => <DiffView {...paged} layout={layout} cwd={state.settings.cwd} comments={commentsOf(state.id)} />}
    </Loaded>
  );
}

function TurnChanges({ thread, layout }: SourceProps): ReactNode {
  const [chosenId, setChosenId] = useState<string | null>(null);
  return (
    <Loaded query={useChangedTurns(thread)}>
      {(turns) => {
        const turn = turns.find(({ turnId }) => turnId === chosenId) ?? turns[0];
        if (!turn)
          return (
            <Empty
              icon={FileDiff}
              title="No changes yet"
              text="When a turn changes files, its diff is here to read and comment on."
            />
          );
        return (
          <>
            <div className="toolbar">
              <select aria-label="Turn" value={turn.turnId} onChange={({ target }) => setChosenId(target.value)}>
                <Options options={turns.map(({ turnId, label }) => [turnId, label])} />
              </select>
              {turn.isUndone && <Badge>undone</Badge>}
            </div>
            <OneTurn key={turn.turnId} thread={thread} layout={layout} turn={turn} />
          </>
        );
      }}
    </Loaded>
  );
}

function GitChanges({ thread: { state }, layout }: SourceProps): ReactNode {
  const { cwd } = state.settings;
  const firstPage = useQuery("workspace/diff", { cwd }, { refreshOn: ["turn/completed"] });
  return (
    <Loaded
      query={usePages(firstPage, (cursor) => request("workspace/diff", { cwd, cursor }))}
      failure="There is no Git diff"
    >
      {(paged) =>
        paged.fileCount === 0 ? (
          <Empty icon={CircleCheck} title="Nothing to commit" text="No file differs from the last commit." />
        ) : (
          <DiffView {...paged} layout={layout} cwd={cwd} comments={commentsOf(state.id)} />
        )
      }
    </Loaded>
  );
}

function CommentBar({ thread: { state } }: { thread: ThreadView }): ReactNode {
  const store = commentsOf(state.id);
  const comments = useStore(store).filter(({ text }) => text.trim() !== "");
  const send = async (): Promise<void> => {
    await sendText(state.id, commentsMessage(comments, state.settings.cwd));
    store.update((all) => all.filter((each) => !comments.includes(each)));
  };
  if (comments.length === 0) return null;
  return (
    <div className="comment-bar">
      <Button label="Discard" className="quiet" onClick={() => store.set([])} />
      <Button label={`Send ${count(comments.length, "comment")}`} className="primary" onClick={send} />
    </div>
  );
}

export function ChangesPane({ thread }: { thread: ThreadView }): ReactNode {
  const { state } = thread;
  const [source, setSource] = useState<"turn" | "git">("turn");
  const chosenLayout = useStore(savedLayout);
  const layout = useStore(isNarrow) ? "unified" : chosenLayout;
  const isBusy = state.activeTurn !== null;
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
          disabled={isBusy}
          title="Undo the last turn that changed files"
          onClick={() => attempt(() => showRestore("undo", state))}
        >
          <Undo2 /> Undo
        </button>
        <IconButton icon={Redo2} label="Redo" disabled={isBusy} onClick={() => showRestore("redo", state)} />
      </div>
      {source === "turn" ? (
        <TurnChanges thread={thread} layout={layout} />
      ) : (
        <GitChanges thread={thread} layout={layout} />
      )}
      <CommentBar thread={thread} />
    </>
  );
}
