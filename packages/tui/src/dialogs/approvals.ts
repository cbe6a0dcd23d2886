import { type ApprovalView, commandApprovalView, fileApprovalView, scriptOf, visibleText } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import type { ApprovalDecision, CommandApprovalDecision, ServerParams } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { shortPath, wrap } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { scriptLines } from "../transcript/cells/command.ts";
import { changeLines } from "../transcript/cells/file-change.ts";
import { type Choice, Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

interface Approval<Decision> extends ApprovalView<Decision> {
  reason: string | null;
  /** All of what is to be approved. */
  subject: (renderContext: RenderContext) => string[];
}

/** What a yes grants comes first. A subject that is too tall for the dialog goes into the scrollback, so that none of it is hidden. */
function approvalBody(
  chat: ChatWith<"print">,
  { reason, subject, warning }: Approval<unknown>,
): (renderContext: RenderContext, room: number) => string[] {
  const details = (renderContext: RenderContext): string[] => [
    "",
    ...subject(renderContext),
    ...(reason ? wrap(renderContext.theme.dim(`Reason: ${plainText(reason)}`), renderContext.width) : []),
  ];
  let printed = false;
  return (renderContext, room) => {
    const { theme, width } = renderContext;
    const caution = warning ? wrap(theme.warning(warning), width) : [];
    const lines = printed ? [] : [...caution, ...details(renderContext)];
    if (!printed && lines.length <= room) return lines;
    if (!printed) chat.print(details);
    printed = true;
    const pointer = wrap("It is printed above in full. Scroll up to read all of it.", width);
    return [...caution.slice(0, Math.max(0, room - pointer.length)), ...pointer];
  };
}

async function decide<Decision>(
  chat: ChatWith<"print" | "conversation" | "dialogs" | "beforeQuestion">,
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
    const picked = await chat.dialogs.show(
      new Select({ title, body, choices, dismissal: "stops the turn", isApproval: true }),
      {
        withdrawn,
      },
    );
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
  chat: ChatWith<"print" | "conversation" | "dialogs" | "beforeQuestion">,
  params: ServerParams<"item/commandExecution/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: CommandApprovalDecision }> {
  const subject = (renderContext: RenderContext): string[] => {
    if (params.commandActions.length === 0) return wrap(visibleText(params.command), renderContext.width);
    const place =
      params.cwd === renderContext.cwd
        ? []
        : [renderContext.theme.dim(`in ${shortPath(params.cwd, renderContext.cwd)}`)];
    return [...scriptLines(`${renderContext.theme.dim("$")} `, scriptOf(params), renderContext), ...place];
  };
  return decide(chat, { ...commandApprovalView(params), reason: params.reason, subject }, withdrawn);
}

export function approveFileChange(
  chat: ChatWith<"print" | "conversation" | "dialogs" | "beforeQuestion">,
  params: ServerParams<"item/fileChange/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: ApprovalDecision }> {
  const subject = (renderContext: RenderContext): string[] => {
    const item = chat.conversation.state?.openItems.get(params.itemId);
    const changes = item?.type === "fileChange" ? item.changes : [];
    return changes.flatMap((change, index) => [
      ...(index > 0 ? [""] : []),
      ...changeLines(change, renderContext, true, { add: "Add", delete: "Delete", update: "Edit" }),
    ]);
  };
  return decide(chat, { ...fileApprovalView(params), reason: params.reason, subject }, withdrawn);
}
