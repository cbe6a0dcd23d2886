// The folder that the work goes on in.
import type { ReactNode } from "react";
import { moveDraft, newThreadKey } from "../composer/draft.ts";
import { request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { navigate } from "../shell/route.ts";
import { notify } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field } from "../ui/form.tsx";
import { Notice } from "../ui/states.tsx";
import type { WorkContext } from "./work-context.ts";

const ABSOLUTE = /^([/\\~]|[a-z]:)/i;

/**
 * A folder has its own config, trust and sandbox, so an idle thread goes on there in a copy. A running one stays where it
 * is. Gives the key of the draft there.
 */
export async function moveTo({ thread, cwd: from }: WorkContext, folder: string): Promise<string> {
  const { cwd } = await request("workspace/read", { cwd: ABSOLUTE.test(folder) ? folder : `${from}/${folder}` });
  if (!thread || thread.state.activeTurn) {
    navigate({ view: "new", cwd });
    return newThreadKey(cwd);
  }
  const copy = await request("thread/fork", { threadId: thread.state.id, cwd, excludeTurns: true });
  navigate({ view: "thread", threadId: copy.thread.id, pane: null });
  notify("info", `Working in ${cwd}, in a copy of the thread.`);
  return copy.thread.id;
}

export function askForFolder(context: WorkContext): void {
  showForm({
    title: "Work in another folder",
    submit: "Use it",
    fields: (
      <Field label="Folder" name="cwd" hint="A path on the server's machine." defaultValue={context.cwd} required />
    ),
    async onSubmit(values) {
      const key = await moveTo(context, values.text("cwd"));
      // A draft follows its conversation, but one for a new thread belongs to its project.
      if (context.thread && !context.thread.state.activeTurn) moveDraft(context.key, key);
    },
  });
}

/** Shown only while a thread's folder is not there. */
export function MissingFolder({ context }: { context: WorkContext }): ReactNode {
  const { error } = useQuery("fs/getMetadata", { path: context.cwd }, { refreshOn: ["turn/completed"] });
  if (error === null) return null;
  return (
    <Notice level="warning">
      <span>The folder of this thread, {context.cwd}, is gone.</span>
      <Button label="Go on in another folder" onClick={() => askForFolder(context)} />
    </Notice>
  );
}
