import type { Notification, Turn } from "@codex/protocol";

/**
 * Of what a thread said while a joining client's view of it was being read, the part that the view may lack. An
 * `item/completed` may repeat an item in the view: it replaces that item, as it would any that was still running.
 */
export function missedBy(view: Turn[], said: Notification[]): Notification[] {
  const turns = new Map(view.map((turn) => [turn.id, turn]));
  const hasEnded = (turnId: string): boolean => (turns.get(turnId)?.status ?? "inProgress") !== "inProgress";
  const shows = (turnId: string, itemId: string): boolean =>
    turns.get(turnId)?.items.some((item) => item.id === itemId) ?? false;
  return said.filter(({ method, params }) => {
    if (method === "serverRequest/resolved") return false;
    if (method === "item/completed") return !hasEnded(params.turnId) || !shows(params.turnId, params.item.id);
    if (method === "turn/started") return !turns.has(params.turn.id);
    if (method === "turn/completed") return !hasEnded(params.turn.id);
    if (method === "item/started") return !shows(params.turnId, params.item.id);
    return !("itemId" in params && shows(params.turnId, params.itemId));
  });
}
