import { count } from "@codex/ui-model";
import type { ReactNode } from "react";
import { sendText } from "../composer/send-text.ts";
import { offerUndo } from "../state/toasts.ts";
import type { ThreadView } from "../thread/session.ts";
import { Button } from "../ui/buttons.tsx";
import { CommentBox } from "./comment-box.tsx";
import { anchorOf, type Comment, commentsMessage, commentsOf, type PlacedComment } from "./comments.ts";

/** Sends the comments. It shows those that the diff has no line for, so that nothing is sent unseen. */
export function CommentBar({ thread, placed }: { thread: ThreadView; placed: PlacedComment[] }): ReactNode {
  const { id, settings } = thread.state;
  const store = commentsOf(id);
  const written = placed.filter(({ comment }) => comment.text.trim() !== "");
  const elsewhere = placed.filter(({ place }) => !place);
  const remove = (): void =>
    store.update((all) => all.filter((each) => !written.some(({ comment }) => comment === each)));
  const discard = (): void => {
    remove();
    const restore = (all: Comment[]): Comment[] => [
      ...all,
      ...written
        .map(({ comment }) => comment)
        .filter((each) => !all.some((other) => anchorOf(other) === anchorOf(each))),
    ];
    offerUndo(`Discarded ${count(written.length, "comment")}.`, () => store.update(restore));
  };
  const send = async (): Promise<void> => {
    await sendText(id, commentsMessage(written, settings.cwd));
    remove();
  };
  return (
    <>
      {elsewhere.length > 0 && (
        <section className="comments-elsewhere" aria-label="Comments on other lines">
          <p className="hint">These comments are on lines that this diff does not show.</p>
          {elsewhere.map((each) => (
            <CommentBox key={anchorOf(each.comment)} {...each} store={store} cwd={settings.cwd} />
          ))}
        </section>
      )}
      {written.length > 0 && (
        <div className="comment-bar">
          <Button label="Discard" className="quiet" onClick={discard} />
          <Button label={`Send ${count(written.length, "comment")}`} className="primary" onClick={send} />
        </div>
      )}
    </>
  );
}
