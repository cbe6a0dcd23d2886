import { noticeOf, type Notification, type ThreadItem, type Turn } from "@codex/protocol";

/**
 * The notifications that a joining client's snapshot may lack, among those sent while the snapshot was read. An
 * `item/completed` may repeat an item of the snapshot, and then replaces it.
 */
export function missedBy(view: Turn[], sent: Notification[]): Notification[] {
  const turns = new Map(view.map((turn) => [turn.id, turn]));
  const hasEnded = (turnId: string): boolean => (turns.get(turnId)?.status ?? "inProgress") !== "inProgress";
  const find = (turnId: string, itemId: string): ThreadItem | undefined =>
    turns.get(turnId)?.items.find((item) => item.id === itemId);
  const shows = (turnId: string, itemId: string): boolean => find(turnId, itemId) !== undefined;
  return sent.filter(({ method, params }) => {
    if (method === "serverRequest/resolved") return false;
    if (method === "item/completed") {
      const shown = find(params.turnId, params.item.id);
      return !hasEnded(params.turnId) || !shown || "cutOff" in shown;
    }
    if (method === "turn/started") return !turns.has(params.turn.id);
    if (method === "turn/completed") return !hasEnded(params.turn.id);
    if (method === "item/started") return !shows(params.turnId, params.item.id);
    return !("itemId" in params && shows(params.turnId, params.itemId));
  });
}

/** For a client whose snapshot has the notices in their places. A hook's start goes with its end. */
export function withoutNotices(sent: Notification[]): Notification[] {
  const endedRuns = new Set(sent.flatMap(({ method, params }) => (method === "hook/completed" ? params.run.id : [])));
  return sent.filter((each) => (each.method === "hook/started" ? !endedRuns.has(each.params.run.id) : !noticeOf(each)));
}
