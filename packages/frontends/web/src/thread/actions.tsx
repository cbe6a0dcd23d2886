// What the user can do to a whole thread, from a button, the palette or a slash command.
import type { ThreadState } from "@codex/app-server-client/browser";
import { request } from "../connection/connection.ts";
import { navigate } from "../shell/route.ts";
import { notify } from "../state/toasts.ts";
import { showForm } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { applyChoices } from "./choices.ts";

export async function interrupt({ id: threadId, activeTurn }: ThreadState): Promise<void> {
  // It fails only if the turn has just ended by itself, or the banner already tells of a lost connection.
  if (activeTurn) await request("turn/interrupt", { threadId, turnId: activeTurn.id }).catch(() => {});
}

export function askForName(threadId: string, name: string): void {
  showForm({
    title: "Rename the thread",
    submit: "Rename",
    fields: <Field label="Name" name="name" defaultValue={name} required />,
    onSubmit: (values) => request("thread/name/set", { threadId, name: values.text("name") }),
  });
}

export async function archive({ id: threadId, settings }: ThreadState): Promise<void> {
  await request("thread/archive", { threadId });
  navigate({ view: "new", cwd: settings.cwd });
  notify("info", "Archived. The list of archived threads can bring it back.");
}

/** Goes on in a copy of the thread, with its settings, and without `beforeTurnId` and what follows. */
export async function branch({ id, settings }: ThreadState, beforeTurnId?: string): Promise<string> {
  const { cwd, model, modelProvider, approvalPolicy, sandboxPolicy, effort } = settings;
  const params = { threadId: id, beforeTurnId, cwd, model, modelProvider, approvalPolicy, excludeTurns: true };
  const threadId = (await request("thread/fork", params)).thread.id;
  const permissions = settings.activePermissionProfile?.id;
  await request("thread/settings/update", { threadId, effort, ...(permissions ? { permissions } : { sandboxPolicy }) });
  // A copy opens in the default mode, in which it could change files that the user only wanted a plan for.
  if (settings.mode === "plan") await applyChoices(threadId, model, { mode: "plan" });
  navigate({ view: "thread", threadId, pane: null });
  return threadId;
}
