import { type ItemRow, itemRows, type ThreadState } from "@codex/ui-model";
import { inputLabel, ownInput, UserError, type UserInput } from "@codex/protocol";
import { restoreMessage } from "../composer/draft.ts";
import { notify } from "../state/toasts.ts";
import { oneLine } from "../text/format.ts";
import { branch } from "../thread/actions.tsx";
import type { ThreadView } from "../thread/session.ts";
import { showForm } from "../ui/dialog.tsx";
import { SelectField, Tick } from "../ui/form.tsx";
import { showRestore } from "./restore.tsx";

function contentOf({ item }: ItemRow): UserInput[] {
  return item.type === "userMessage" ? ownInput(item) : [];
}

async function rewindConversation(state: ThreadState, row: ItemRow): Promise<void> {
  const copyId = await branch(state, row.turnId);
  restoreMessage(copyId, contentOf(row));
  notify("info", "Went back, in a copy of the thread. The original is still in the list.");
}

/** Offers to go back to before one of `messages`. */
export function showRewind(state: ThreadState, ...messages: ItemRow[]): void {
  showForm({
    title: "Go back",
    submit: "Go back",
    fields: (
      <>
        <SelectField
          label="To before"
          name="turn"
          options={messages.map((row) => [row.turnId, oneLine(inputLabel(contentOf(row)), 70) || "An image"])}
        />
        <Tick type="radio" name="parts" value="both" label="The files and the conversation" defaultChecked />
        <Tick type="radio" name="parts" value="files" label="Only the files" />
        <Tick type="radio" name="parts" value="conversation" label="Only the conversation" />
      </>
    ),
    async onSubmit(values) {
      const row = messages.find(({ turnId }) => turnId === values.text("turn"));
      const parts = values.text("parts");
      if (!row) throw new UserError("There is no earlier message.");
      if (state.activeTurn) throw new UserError("A turn is running. Wait for it, or stop it.");
      const afterwards = (): Promise<void> => rewindConversation(state, row);
      if (parts === "conversation") return afterwards();
      await showRestore("undo", state, {
        fromTurnId: row.turnId,
        afterwards: parts === "both" ? afterwards : undefined,
      });
    },
  });
}

export function showRewindChoice({ state, rows }: ThreadView): void {
  showRewind(
    state,
    ...itemRows(rows)
      .filter(({ opensTurn }) => opensTurn)
      .toReversed(),
  );
}
