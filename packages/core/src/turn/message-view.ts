// What the user sees of a message. The history always gets it as the model wrote it.
import type { TextFilter } from "@codex/extension";
import { type ItemOf, newId } from "@codex/protocol";
import type { ActiveTurn } from "./active-turn.ts";
import { type Piece, TagSplitter } from "./tag-splitter.ts";

export type MessageView = TextFilter;

/** Each view gets what the one before it shows. */
export function chainViews(views: MessageView[]): MessageView {
  return {
    push: (delta) => views.reduce((text, view) => view.push(text), delta),
    end: () => views.reduce((text, view) => view.push(text) + view.end(), ""),
  };
}

/** Takes `<proposed_plan>` blocks out of a message, and makes each a plan item. */
export function extractPlans(turn: ActiveTurn): MessageView {
  const splitter = new TagSplitter("proposed_plan");
  let plan: ItemOf<"plan"> = { type: "plan", id: "", text: "" };

  function show(piece: Piece): string {
    switch (piece.kind) {
      case "text":
        return piece.text;
      case "open":
        plan = { type: "plan", id: newId(), text: "" };
        turn.startItem(plan);
        return "";
      case "inside": {
        const delta = plan.text === "" ? piece.text.trimStart() : piece.text;
        plan.text += delta;
        if (delta) turn.notify("item/plan/delta", { ...turn.ref, itemId: plan.id, delta });
        return "";
      }
      case "close":
        turn.completeItem(plan);
        return "";
    }
  }

  return { push: (delta) => splitter.push(delta).map(show).join(""), end: () => splitter.end().map(show).join("") };
}
