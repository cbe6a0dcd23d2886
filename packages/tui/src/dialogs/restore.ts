import { confirming, conflictText, fileNames, refLines, RESTORATION_VERBS, restorationWarnings } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import type { Params, Restoration } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { oneLine, shortPath, wrap } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { type Cell, fold } from "../transcript/cell.ts";
import { changeLines } from "../transcript/cells/file-change.ts";
import { Pager } from "./pager.ts";
import { type Choice, Select } from "./select.ts";

const MAX_NAMED_FILES = 5;

type Verbs = (typeof RESTORATION_VERBS)["undo"];
type Answer = "stop" | "skip" | "overwrite" | "diff" | null;

function summary(plan: Restoration, verbs: Verbs, renderContext: RenderContext): string[] {
  const { theme, cwd, width } = renderContext;
  const files = plan.changes.slice(0, MAX_NAMED_FILES).map(({ path, kind }) => {
    const movedTo = kind.type === "update" ? kind.move_path : null;
    return movedTo
      ? `Move ${shortPath(path, cwd)} to ${shortPath(movedTo, cwd)}`
      : `${verbs[kind.type]} ${shortPath(path, cwd)}`;
  });
  const more = plan.fileCount > files.length ? [theme.dim(`and ${plan.fileCount - files.length} more files`)] : [];
  const lines = (texts: string[]): string[] => texts.map((text) => oneLine(text, width));
  const conflicts = plan.conflicts.length > 0 ? [conflictText(plan, cwd)] : [];
  const warnings = [...conflicts, ...restorationWarnings(plan, cwd)].flatMap((text) =>
    wrap(theme.warning(plainText(text)), width),
  );
  return [
    ...fold(lines(refLines(plan)), 3, 0, renderContext),
    ...lines(files),
    ...more,
    ...fold(warnings, 5, 0, renderContext),
  ];
}

function choicesFor({ conflicts }: Restoration): Choice<Answer>[] {
  const going: Choice<Answer>[] =
    conflicts.length === 0
      ? [{ key: "y", label: "Yes", value: "stop" }]
      : [
          { key: "k", label: "Yes, but keep those files as they are", value: "skip" },
          { key: "o", label: "Yes, and overwrite or remove them", value: "overwrite" },
        ];
  return [...going, { key: "d", label: "Show the diff", value: "diff" }, { key: "n", label: "No", value: null }];
}

async function askToRestore(
  chat: ChatWith<"dialogs">,
  title: string,
  plan: Restoration,
  verbs: Verbs,
): Promise<Exclude<Answer, "diff">> {
  const cells = plan.changes.map(
    (change): Cell =>
      (renderContext) =>
        changeLines(change, renderContext, true, verbs),
  );
  for (;;) {
    const answer = await chat.dialogs.show(
      new Select({ title, body: (renderContext) => summary(plan, verbs, renderContext), choices: choicesFor(plan) }),
    );
    if (answer !== "diff") return answer;
    await chat.dialogs.show(new Pager(title, cells, "start"));
  }
}

/** Shows what an undo or a redo would do, and does it if the user agrees. False if they do not. */
export async function restoreFiles(
  chat: ChatWith<"client" | "dialogs" | "renderContext" | "updateFooter" | "notice">,
  action: "undo" | "redo",
  scope: Params<"checkpoint/undo">,
): Promise<boolean> {
  const method = `checkpoint/${action}` as const;
  let result = await chat.client.request(method, { ...scope, dryRun: true });
  const { turns } = result;
  const what = turns.length === 1 ? `"${oneLine(turns[0]?.prompt ?? "", 50)}"` : `${turns.length} turns`;
  // A file may be edited while the question is open, and then it is put again.
  while (!result.applied) {
    const title = `${action === "undo" ? "Undo" : "Redo"} the changes of ${what}?`;
    const isAsked = result.changes.length + result.refs.length + result.conflicts.length + result.warnings.length > 0;
    const onConflict = isAsked ? await askToRestore(chat, title, result, RESTORATION_VERBS[action]) : "stop";
    if (onConflict === null) return false;
    result = await chat.client.request(method, { ...scope, ...confirming(result), onConflict });
  }
  const { cwd } = chat.renderContext;
  const failed = new Set(result.failures.map(({ path }) => path));
  const paths = result.changes
    .map(({ path, kind }) => (kind.type === "update" && kind.move_path) || path)
    .filter((path) => !failed.has(path));
  const done =
    action === "undo" ? `Undid ${fileNames(paths, cwd)}. /redo reverses that.` : `Redid ${fileNames(paths, cwd)}.`;
  chat.notice("info", paths.length > 0 ? done : "No file had to change.");
  if (result.refs.length > 0) {
    chat.notice("info", `In Git: ${refLines(result).join("; ")}.`);
    chat.updateFooter();
  }
  for (const warning of restorationWarnings(result, cwd)) chat.notice("warning", warning);
  return true;
}
