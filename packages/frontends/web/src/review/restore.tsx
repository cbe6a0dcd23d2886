import {
  confirming,
  conflictText,
  count,
  refLines,
  restorationWarnings,
  type ThreadState,
  visibleText,
} from "@codex/ui-model";
import { type Params, type Restoration, UserError } from "@codex/protocol";
import { type ReactNode, useState } from "react";
import { request } from "../connection/connection.ts";
import { attempt, notify } from "../state/toasts.ts";
import { oneLine } from "../text/format.ts";
import { showDialog } from "../ui/dialog.tsx";
import { Form, Tick } from "../ui/form.tsx";
import { Notice, Warnings } from "../ui/states.tsx";
import { FileDiff } from "./file-diff.tsx";

type Action = "undo" | "redo";
type OnConflict = keyof typeof CONFLICT_CHOICES;
type Restore = (
  options: Pick<Params<"checkpoint/undo">, "dryRun" | "onConflict" | "expectedTurnIds">,
) => Promise<Restoration>;

const CONFLICT_CHOICES = { skip: "Keep those files as they are", overwrite: "Overwrite or remove them" };
const OPEN_FILES = 3;
const MAX_SHOWN_FILES = 200;

interface RestoreFormProps {
  action: Action;
  firstPlan: Restoration;
  restore: Restore;
  cwd: string;
  onDone: () => Promise<void>;
}

function RestoreForm({ action, firstPlan, restore, cwd, onDone }: RestoreFormProps): ReactNode {
  const [{ plan, onConflict }, setPreview] = useState({ plan: firstPlan, onConflict: "skip" as OnConflict });
  // The choice changes with the list of files, so that the list is always what the button does.
  const preview = async (choice: OnConflict): Promise<void> =>
    setPreview({ plan: await restore({ ...confirming(plan), dryRun: true, onConflict: choice }), onConflict: choice });
  const send = async (): Promise<void> => {
    const result = await restore({
      ...confirming(plan),
      onConflict: plan.conflicts.length > 0 ? onConflict : "stop",
    });
    if (!result.applied) {
      await preview("skip");
      throw new UserError("A file was edited meanwhile, so nothing has changed. Choose what to do with it.");
    }
    const files = count(result.fileCount - result.failures.length, "file");
    const restored = result.refs.length > 0 ? `${files} and ${count(result.refs.length, "Git ref")}` : files;
    notify("info", action === "undo" ? `Undid the changes to ${restored}.` : `Redid the changes to ${restored}.`);
    for (const warning of restorationWarnings(result, cwd)) notify("warning", warning);
    await onDone();
  };
  return (
    <Form submit={action === "undo" ? "Undo the changes" : "Redo the changes"} onSubmit={send}>
      {plan.refs.length > 0 && <p>This is what will happen in Git: {visibleText(refLines(plan).join(". "))}.</p>}
      <p>{plan.changes.length > 0 ? "This is what will happen to the files:" : "No file has to change."}</p>
      {plan.changes.slice(0, MAX_SHOWN_FILES).map((change) => (
        <FileDiff
          key={change.path}
          change={change}
          cwd={cwd}
          previewLines={plan.changes.length > OPEN_FILES ? 0 : 12}
        />
      ))}
      {plan.fileCount > MAX_SHOWN_FILES && <p>And {count(plan.fileCount - MAX_SHOWN_FILES, "more file")}.</p>}
      <Warnings messages={restorationWarnings(plan, cwd)} />
      {plan.conflicts.length > 0 && (
        <>
          <Notice level="warning">{conflictText(plan, cwd)}</Notice>
          {(["skip", "overwrite"] as const).map((choice) => (
            <Tick
              key={choice}
              type="radio"
              name="conflict"
              label={CONFLICT_CHOICES[choice]}
              checked={choice === onConflict}
              onChange={() => attempt(() => preview(choice))}
            />
          ))}
        </>
      )}
    </Form>
  );
}

/** Shows what an undo or a redo would do, and does it if the user agrees. `afterwards` follows only then. */
export async function showRestore(
  action: Action,
  { id: threadId, settings: { cwd } }: ThreadState,
  { afterwards, ...turns }: { fromTurnId?: string; turnId?: string; afterwards?: () => Promise<void> } = {},
): Promise<void> {
  const restore: Restore = (options) =>
    action === "undo"
      ? request("checkpoint/undo", { threadId, ...turns, ...options })
      : request("checkpoint/redo", { cwd, ...options });
  const plan = await restore({ dryRun: true, onConflict: "skip" });
  if (plan.turns.length + plan.warnings.length === 0)
    return afterwards ? afterwards() : notify("info", "No file has changed since then.");
  const [first] = plan.turns;
  const what = first && plan.turns.length === 1 ? `“${oneLine(first.prompt, 50)}”` : count(plan.turns.length, "turn");
  showDialog({
    title: `${action === "undo" ? "Undo" : "Redo"} ${what}?`,
    kind: "wide",
    content(close) {
      const onDone = async (): Promise<void> => {
        await afterwards?.();
        close();
      };
      return <RestoreForm {...{ action, restore, cwd, onDone }} firstPlan={plan} />;
    },
  });
}
