// Making, merging and removing Git worktrees.
import { UserError, type Worktree } from "@codex/protocol";
import {
  count,
  mergedText,
  newWorktreeNotices,
  removalQuestion,
  removedText,
  titleFrom,
  worktreeStateText,
} from "@codex/ui-model";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { draftText, moveDraft } from "../composer/draft.ts";
import { request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { navigate } from "../shell/route.ts";
import { notify } from "../state/toasts.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { showConfirm, showDialog, showForm } from "../ui/dialog.tsx";
import { Field, Tick } from "../ui/form.tsx";
import { Entry, List } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { draftChoices, FULL_ACCESS } from "./choices.ts";
import { moveTo } from "./folders.tsx";
import type { WorkContext } from "./work-context.ts";

/** A worktree is the same project, so the draft and its choices go along. */
async function moveWithDraft(context: WorkContext, cwd: string): Promise<void> {
  const key = await moveTo(context, cwd);
  if (context.thread?.state.activeTurn) return;
  moveDraft(context.key, key);
  if (context.thread) return;
  draftChoices(context.key).set({});
  draftChoices(key).set(context.choices);
}

async function askForWorktree(context: WorkContext, name = ""): Promise<void> {
  const { cwd, thread, choices, key } = context;
  const { fileCount } = await request("workspace/diff", { cwd });
  const hasFullAccess = thread?.state.settings.sandboxPolicy.type === "dangerFullAccess";
  showForm({
    title: "Go on in a new worktree",
    submit: "Make it",
    fields: (
      <>
        <Field label="Name" name="name" defaultValue={name} hint="Without one, it is named after the work." />
        {fileCount > 0 && (
          <Tick
            name="changes"
            label={`Copy the uncommitted changes to ${count(fileCount, "file")}`}
            hint="This checkout keeps them."
            defaultChecked
          />
        )}
      </>
    ),
    async onSubmit(values) {
      const created = await request("workspace/worktree/create", {
        cwd,
        name: values.text("name").replaceAll(/\s+/g, "-") || null,
        title: thread?.state.activeTurn ? null : (thread?.state.title ?? titleFrom(draftText(key).get())),
        withChanges: values.has("changes"),
        copyDependencies: hasFullAccess || choices.permissions === FULL_ACCESS,
      });
      await moveWithDraft(context, created.cwd);
      for (const { level, message } of newWorktreeNotices(created)) notify(level, message);
    },
  });
}

/** It is looked up anew, since the question has to name what is there now. Without a name, the current one. */
async function worktreeNamed(
  cwd: string,
  given: string | undefined,
): Promise<Worktree & { isCurrent: boolean; mainCwd: string }> {
  const { data, current, mainCwd } = await request("workspace/worktree/list", { cwd });
  const found = data.find(({ name, branch }) => name === (given ?? current) || branch === given);
  if (found) return { ...found, isCurrent: found.name === current, mainCwd };
  throw new UserError(`${given ? `There is no worktree ${given}` : "Name the worktree"}. /worktree list shows them.`);
}

async function askToMerge({ cwd }: WorkContext, given?: string): Promise<void> {
  const worktree = await worktreeNamed(cwd, given);
  const { name } = worktree;
  showConfirm({
    title: `Merge ${name} into the main checkout?`,
    text: `It has ${worktreeStateText(worktree)}. If anything conflicts, nothing changes.`,
    action: "Merge",
    onConfirm: async () => notify("info", mergedText(name, await request("workspace/worktree/merge", { cwd, name }))),
  });
}

async function askToRemove(context: WorkContext, given?: string, afterLeaving?: () => void): Promise<void> {
  const worktree = await worktreeNamed(context.cwd, given);
  const { name, path, mainCwd, isCurrent } = worktree;
  const question = removalQuestion(worktree);
  showConfirm({
    title: `Remove the worktree ${name}?`,
    text: question ?? `It has nothing unmerged. ${path} is deleted.`,
    action: "Remove",
    async onConfirm() {
      const removed = await request("workspace/worktree/remove", { cwd: mainCwd, name, force: question !== null });
      notify("info", removedText(name, removed));
      if (!isCurrent) return;
      afterLeaving?.();
      await moveWithDraft(context, mainCwd);
    },
  });
}

function Worktrees({ context, close }: { context: WorkContext; close: () => void }): ReactNode {
  const query = useQuery("workspace/worktree/list", { cwd: context.cwd });
  const startIn = (cwd: string): void => {
    close();
    navigate({ view: "new", cwd });
  };
  const entry = (worktree: Worktree, isCurrent: boolean): ReactNode => {
    const { name, path, isMissing } = worktree;
    return (
      <Entry key={name} title={name} badge={isCurrent && <Badge>here</Badge>} text={worktreeStateText(worktree)}>
        <Button
          label="New thread"
          aria-label={`New thread in ${name}`}
          disabled={isMissing}
          onClick={() => startIn(path)}
        />
        <Button
          label="Merge"
          aria-label={`Merge ${name}`}
          disabled={isMissing}
          onClick={() => askToMerge(context, name)}
        />
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => askToRemove(context, name, close)} />
      </Entry>
    );
  };
  return (
    <div className="form">
      <Loaded query={query}>
        {({ data, current }) => (
          <List nothing="There is none yet. A worktree gives a task its own checkout and branch.">
            {data.map((each) => entry(each, each.name === current))}
          </List>
        )}
      </Loaded>
      <div className="form-actions">
        <Button label="New worktree" className="primary" onClick={() => askForWorktree(context).then(close)} />
      </div>
    </div>
  );
}

export function showWorktrees(context: WorkContext): void {
  showDialog({ title: "Worktrees", content: (close) => <Worktrees context={context} close={close} /> });
}

/** `/worktree`, with the words that the chat takes. */
export async function runWorktreeCommand(context: WorkContext, argument: string): Promise<void> {
  const [first, name, ...rest] = argument.split(/\s+/);
  if (first === "list") return showWorktrees(context);
  if (first !== "merge" && first !== "remove") return askForWorktree(context, argument);
  if (rest.length > 0) throw new UserError(`/worktree ${first} takes one name, and nothing more.`);
  await (first === "merge" ? askToMerge : askToRemove)(context, name);
}
