import { visibleText } from "@codex/ui-model";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Store } from "../state/store.ts";
import { IconButton } from "../ui/buttons.tsx";
import { anchorOf, type Comment, discardComments, type PlacedComment, placeText } from "./comments.ts";

interface CommentBoxProps extends PlacedComment {
  store: Store<Comment[]>;
  cwd: string;
}

/** Each key is saved as it is typed. A comment that is left empty goes away. */
export function CommentBox({ comment, place: shownAt, store, cwd }: CommentBoxProps): ReactNode {
  const isThis = (other: Comment): boolean => anchorOf(other) === anchorOf(comment);
  const remove = (): void => discardComments(store, [comment]);
  const write = (text: string): void =>
    store.update((all) => all.map((each) => (isThis(each) ? { ...each, text } : each)));
  const place = placeText(shownAt ?? comment, cwd);
  return (
    <div className="comment">
      <div className="comment-head">
        <span>{place}</span>
        <IconButton icon={Trash2} label="Delete the comment" onClick={remove} />
      </div>
      {!shownAt && <code>{visibleText(comment.code.trim())}</code>}
      <textarea
        rows={2}
        aria-label={`Comment on ${place}`}
        placeholder="What should change here?"
        autoFocus={comment.text === ""}
        value={comment.text}
        onChange={({ target }) => write(target.value)}
        onBlur={() => comment.text.trim() === "" && remove()}
      />
    </div>
  );
}
