import { type ApprovalView, commandApprovalView, fileApprovalView, scriptOf, visibleText } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import type { ApprovalDecision, CommandApprovalDecision, ServerParams } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { shortPath, toRows, wrap } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { scriptLines } from "../transcript/cells/command.ts";
import { changeLines } from "../transcript/cells/file-change.ts";
import { type Choice, Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

/** The title, the ways to say no and the hint, with the blank rows between them. */
const DIALOG_ROWS = 10;

interface Approval<Decision> extends ApprovalView<Decision> {
  reason: string | null;
  /** All of what is to be approved. */
  subject: (renderContext: RenderContext) => string[];
}

/** A subject that is too tall for the dialog goes into the scrollback, so that none of it is hidden. */
function approvalBody(
  chat: ChatWith<"terminal">,
  { reason, subject, warning, choices }: Approval<unknown>,
): (renderContext: RenderContext) => string[] {
  const reasonLines = (renderContext: RenderContext): string[] =>
    reason ? [...wrap(renderContext.theme.dim(`Reason: ${plainText(reason)}`), renderContext.width), ""] : [];
  let printed = false;
  return (renderContext) => {
    const lines = printed ? [] : [...reasonLines(renderContext), ...subject(renderContext)];
    const caution = warning
      ? ["", ...wrap(warning, renderContext.width).map((line) => renderContext.theme.warning(line.trim()))]
      : [];
    const room = chat.terminal.rows - DIALOG_ROWS - choices.length - caution.length;
    const fits =
      lines.length <= room && lines.join("").length < 20_000 && toRows(lines, renderContext.width).length <= room;
    if (!printed && fits) return [...lines, ...caution];
    if (!printed) chat.terminal.painter.print(["", ...lines]);
    printed = true;
    return [renderContext.theme.warning("It is printed above in full. Scroll up to read all of it."), ...caution];
  };
}

async function decide<Decision>(
  chat: ChatWith<"terminal" | "conversation" | "dialogs" | "beforeQuestion">,
  approval: Approval<Decision>,
  withdrawn: AbortSignal,
): Promise<{ decision: ApprovalDecision | Decision }> {
  const title = visibleText(approval.title);
  const choices: Choice<ApprovalDecision | Decision | "redirect">[] = [
    ...approval.choices.map(({ key, label, decision }) => ({ key, label: visibleText(label), value: decision })),
    { key: "n", label: "No, go on without it", value: "decline" },
    { key: "i", label: "No, do this instead…", value: "redirect" },
  ];
  const body = approvalBody(chat, approval);
  await chat.beforeQuestion(title);
  for (;;) {
    const picked = await chat.dialogs.show(new Select({ title, body, choices, dismissal: "stops the turn" }), {
      withdrawn,
    });
    if (picked !== "redirect") return { decision: picked ?? "cancel" };
    const text = await chat.dialogs.show(new TextPrompt({ title: "What should it do instead?" }), {
      withdrawn,
      onTop: true,
    });
    if (text === null) continue;
    await chat.conversation.send({ text, images: [] });
    return { decision: "decline" };
  }
}

export function approveCommand(
  chat: ChatWith<"terminal" | "conversation" | "dialogs" | "beforeQuestion">,
  params: ServerParams<"item/commandExecution/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: CommandApprovalDecision }> {
  const subject = (renderContext: RenderContext): string[] => {
    if (params.commandActions.length === 0) return wrap(visibleText(params.command), renderContext.width);
    const [first, ...rest] = scriptLines(scriptOf(params), renderContext);
    const place =
      params.cwd === renderContext.cwd
        ? []
        : [renderContext.theme.dim(`in ${shortPath(params.cwd, renderContext.cwd)}`)];
    return [`${renderContext.theme.dim("$")} ${first}`, ...rest, ...place];
  };
  return decide(chat, { ...commandApprovalView(params), reason: params.reason, subject }, withdrawn);
}

export function approveFileChange(
  chat: ChatWith<"terminal" | "conversation" | "dialogs" | "beforeQuestion">,
  params: ServerParams<"item/fileChange/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: ApprovalDecision }> {
  const subject = (renderContext: RenderContext): string[] => {
    const item = chat.conversation.state?.openItems.get(params.itemId);
    const changes = item?.type === "fileChange" ? item.changes : [];
    return changes.flatMap((change) =>
      changeLines(change, renderContext, true, { add: "Add", delete: "Delete", update: "Edit" }),
    );
  };
  return decide(chat, { ...fileApprovalView(params), reason: params.reason, subject }, withdrawn);
}
