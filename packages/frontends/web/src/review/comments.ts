// The user's notes on lines of a diff, until they are sent.
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import type { DiffLine } from "@codex/ui-model";
import { savedStore } from "../state/saved.ts";
import type { Store } from "../state/store.ts";
import { shortPath } from "../text/format.ts";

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

export function placeText({ path, line, isRemoved }: Comment, cwd: string): string {
  return `${shortPath(path, cwd)}:${line}${isRemoved ? " (a removed line)" : ""}`;
}

export function commentsMessage(comments: Comment[], cwd: string): string {
  const entries = comments.map((each) => `${placeText(each, cwd)}\n> ${each.code.trim()}\n${each.text.trim()}`);
  return ["Please address my comments on the changes.", ...entries].join("\n\n");
}
