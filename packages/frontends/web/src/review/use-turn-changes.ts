import { type FileUpdateChange, inputLabel, ownInput } from "@codex/protocol";
import { count, itemRows } from "@codex/ui-model";
import { request } from "../connection/connection.ts";
import { type Query, useQuery } from "../connection/use-query.ts";
import { oneLine } from "../text/format.ts";
import type { ThreadView } from "../thread/session.ts";
import { type PagedChanges, usePages } from "./use-pages.ts";

export interface ChangedTurn {
  turnId: string;
  label: string;
  isUndone: boolean;
  /** Set where no checkpoint has the turn: while it runs, or with checkpoints switched off. */
  edits?: FileUpdateChange[];
}

/** The turns that changed files, newest first. */
export function useChangedTurns({ state, rows, turnIds }: ThreadView): Query<ChangedTurn[]> {
  const checkpoints = useQuery("checkpoint/list", { threadId: state.id }, { refreshOn: ["turn/completed"] });
  const recorded = new Map(checkpoints.data?.data.map((each) => [each.turnId, each]));
  const seen = new Map<string, { prompt: string; edits: FileUpdateChange[] }>();
  for (const { turnId, item, opensTurn } of itemRows(rows)) {
    const turn = seen.get(turnId) ?? { prompt: "", edits: [] };
    if (opensTurn && item.type === "userMessage") turn.prompt = inputLabel(ownInput(item));
    if (item.type === "fileChange" && item.status === "completed") turn.edits.push(...item.changes);
    seen.set(turnId, turn);
  }
  const turns = [...seen].flatMap(([turnId, { prompt, edits }]): ChangedTurn[] => {
    const checkpoint = recorded.get(turnId);
    const label = `Turn ${turnIds.indexOf(turnId) + 1}: ${oneLine(prompt || (checkpoint?.prompt ?? ""), 50)}`;
    if (checkpoint)
      return [{ turnId, label: `${label} (${count(checkpoint.fileCount, "file")})`, isUndone: checkpoint.isUndone }];
    return edits.length > 0 ? [{ turnId, label, isUndone: false, edits }] : [];
  });
  return { ...checkpoints, data: checkpoints.data && turns.toReversed() };
}

export function useTurnChanges(threadId: string, turn: ChangedTurn): Query<PagedChanges> {
  const { turnId, edits } = turn;
  const query = useQuery("checkpoint/diff", edits ? null : { threadId, turnId }, { isCostly: true });
  const paged = usePages(query, (cursor) => request("checkpoint/diff", { threadId, turnId, cursor }));
  if (!edits) return paged;
  const fileCount = new Set(edits.map(({ path }) => path)).size;
  return { ...query, data: { changes: edits, tooLarge: [], fileCount, loadMore: null } };
}
