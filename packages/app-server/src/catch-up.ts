import type { Notification, Turn } from "@codex/protocol";

/**
 * The notifications that a joining client's snapshot may lack, among those sent while the snapshot was read. An
 * `item/completed` may repeat an item of the snapshot, and then replaces it.
 */
export function missedBy(view: Turn[], sent: Notification[]): Notification[] {
  const turns = new Map(view.map((turn) => [turn.id, turn]));
  const hasEnded = (turnId: string): boolean => (turns.get(turnId)?.status ?? "inProgress") !== "inProgress";
  const shows = (turnId: string, itemId: string): boolean =>
    turns.get(turnId)?.items.some((item) => item.id === itemId) ?? false;
  return sent.filter(({ method, params }) => {
    if (method === "serverRequest/resolved") return false;
    if (method === "item/completed") return !hasEnded(params.turnId) || !shows(params.turnId, params.item.id);
    if (method === "turn/started") return !turns.has(params.turn.id);
    if (method === "turn/completed") return !hasEnded(params.turn.id);
    if (method === "item/started") return !shows(params.turnId, params.item.id);
    return !("itemId" in params && shows(params.turnId, params.itemId));
  });
}
