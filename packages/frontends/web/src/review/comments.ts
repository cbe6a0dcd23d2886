// The user's notes on lines of a diff, until they are sent.
import { type FileUpdateChange, type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { count, type DiffLine } from "@codex/ui-model";
import { savedStore } from "../state/saved.ts";
import type { Store } from "../state/store.ts";
import { offerUndo } from "../state/toasts.ts";
import { shortPath } from "../text/format.ts";
import { newPath } from "./line-view.tsx";

export interface DiffFile {
  change: FileUpdateChange;
  lines: DiffLine[];
}

const Comment = lazy(() =>
  z.object({ path: z.string(), line: z.number(), isRemoved: z.boolean(), code: z.string(), text: z.string() }),
);
export type Comment = Infer<typeof Comment>;

export function commentsOf(threadId: string): Store<Comment[]> {
  return savedStore(`comments.${threadId}`, () => z.array(Comment()), []);
}

export function blankComment(path: string, { kind, text, oldNumber, newNumber }: DiffLine): Comment {
  return { path, line: newNumber ?? oldNumber ?? 0, isRemoved: kind === "remove", code: text, text: "" };
}

/** The same for comments on one line. A line that has changed since is another line. */
export function anchorOf({ path, line, isRemoved, code }: Comment): string {
  return JSON.stringify([path, line, isRemoved, code]);
}

/** One that has been edited since stays. */
export function removeComments(store: Store<Comment[]>, comments: Comment[]): void {
  const isGiven = (each: Comment): boolean =>
    comments.some((other) => anchorOf(other) === anchorOf(each) && other.text === each.text);
  store.update((all) => all.filter((each) => !isGiven(each)));
}

export function discardComments(store: Store<Comment[]>, comments: Comment[]): void {
  removeComments(store, comments);
  const written = comments.filter(({ text }) => text.trim() !== "");
  const restore = (all: Comment[]): Comment[] => [
    ...all,
    ...written.filter((each) => !all.some((other) => anchorOf(other) === anchorOf(each))),
  ];
  if (written.length > 0) offerUndo(`Discarded ${count(written.length, "comment")}.`, () => store.update(restore));
}

export function placeText({ path, line, isRemoved }: Comment, cwd: string): string {
  return `${shortPath(path, cwd)}:${line}${isRemoved ? " (a removed line)" : ""}`;
}

export interface PlacedComment {
  comment: Comment;
  /** The comment as it would be on the diff's line for it. Null if the diff has no such line. */
  place: Comment | null;
}

/** A comment follows its file through a rename, and its line to another number where that is beyond doubt. */
export function placeComment(comment: Comment, files: DiffFile[]): PlacedComment {
  const same = files
    .filter(({ change }) => change.path === comment.path || newPath(change) === comment.path)
    .flatMap(({ change, lines }) =>
      lines.filter(({ text }) => text === comment.code).map((line) => blankComment(newPath(change), line)),
    )
    .filter(({ isRemoved }) => isRemoved === comment.isRemoved);
  // A lone bracket or a blank line does not tell where it came from.
  const moved = same.length === 1 && /[\p{L}\d]/u.test(comment.code) ? same[0] : undefined;
  return { comment, place: same.find(({ line }) => line === comment.line) ?? moved ?? null };
}

export function commentsMessage(placed: PlacedComment[], cwd: string): string {
  const entries = placed.map(
    ({ comment, place }) => `${placeText(place ?? comment, cwd)}\n> ${comment.code.trim()}\n${comment.text.trim()}`,
  );
  return ["Please address my comments on the changes.", ...entries].join("\n\n");
}
