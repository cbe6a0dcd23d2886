// What the user can do to a whole thread, from a button, the palette or a slash command.
import { count, type ThreadState } from "@codex/ui-model";
import { RpcError, UserError } from "@codex/protocol";
import { request } from "../connection/connection.ts";
import { navigate } from "../shell/route.ts";
import { offerUndo } from "../state/toasts.ts";
import { showConfirm, showForm } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";

export async function interrupt({ id: threadId, activeTurn }: ThreadState): Promise<void> {
  if (!activeTurn) return;
  await request("turn/interrupt", { threadId, turnId: activeTurn.id }).catch((error: unknown) => {
    // The server refuses only if the turn has just ended by itself.
    if (!(error instanceof RpcError))
      throw new UserError("The turn may still be running. Stop it again when the connection is back.");
  });
}

export function askForName(threadId: string, name: string): void {
  showForm({
    title: "Rename the thread",
    submit: "Rename",
    fields: <Field label="Name" name="name" defaultValue={name} required />,
    onSubmit: (values) => request("thread/name/set", { threadId, name: values.text("name") }),
  });
}

async function archiveNow({ id: threadId, settings }: ThreadState): Promise<void> {
  await request("thread/archive", { threadId });
  navigate({ view: "new", cwd: settings.cwd });
  offerUndo("Archived.", async () => {
    await request("thread/unarchive", { threadId });
    navigate({ view: "thread", threadId, pane: null });
  });
}

/** The thread can be brought back, but not what was running in it. */
export async function archive(state: ThreadState): Promise<void> {
  const { data: commands } = await request("thread/backgroundTerminals/list", { threadId: state.id, limit: 100 });
  const running = [state.activeTurn && "the running turn", commands.length > 0 && count(commands.length, "command")];
  if (!running.some(Boolean)) return archiveNow(state);
  showConfirm({
    title: "Archive the thread?",
    text: `That stops ${running.filter(Boolean).join(" and ")}.`,
    action: "Stop and archive",
    onConfirm: () => archiveNow(state),
  });
}

/** Goes on in a copy of the thread, with its settings, and without `beforeTurnId` and what follows. */
export async function branch({ id }: ThreadState, beforeTurnId?: string): Promise<string> {
  const params = { threadId: id, beforeTurnId, keepSettings: true, excludeTurns: true };
  const threadId = (await request("thread/fork", params)).thread.id;
  navigate({ view: "thread", threadId, pane: null });
  return threadId;
}
