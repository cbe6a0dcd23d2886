import { count } from "@codex/ui-model";
import type { ReactNode } from "react";
import { sendText } from "../composer/send-text.ts";
import type { ThreadView } from "../thread/session.ts";
import { Button } from "../ui/buttons.tsx";
import { CommentBox } from "./comment-box.tsx";
import {
  anchorOf,
  commentsMessage,
  commentsOf,
  discardComments,
  type PlacedComment,
  removeComments,
} from "./comments.ts";

/** Sends the comments. It shows those that the diff has no line for, so that nothing is sent unseen. */
export function CommentBar({ thread, placed }: { thread: ThreadView; placed: PlacedComment[] }): ReactNode {
  const { id, settings } = thread.state;
  const store = commentsOf(id);
  const written = placed.filter(({ comment }) => comment.text.trim() !== "");
  const elsewhere = placed.filter(({ place }) => !place);
  const comments = written.map(({ comment }) => comment);
  const send = async (): Promise<void> => {
    await sendText(id, commentsMessage(written, settings.cwd));
    removeComments(store, comments);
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
          <Button label="Discard" className="quiet" onClick={() => discardComments(store, comments)} />
          <Button label={`Send ${count(written.length, "comment")}`} className="primary" onClick={send} />
        </div>
      )}
    </>
  );
}
