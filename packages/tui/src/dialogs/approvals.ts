import {
  type ApprovalView,
  commandApprovalView,
  fileApprovalView,
  plainText,
  scriptOf,
  visibleText,
} from "@codex/app-server-client";
import type { ApprovalDecision, CommandApprovalDecision, ServerParams } from "@codex/protocol";
import type { Chat } from "../chat.ts";
import { shortPath, toRows, wrap } from "../text/layout.ts";
import type { Look } from "../text/theme.ts";
import { scriptLines } from "../transcript/cells/command.ts";
import { changeLines } from "../transcript/cells/file-change.ts";
import { type Choice, Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

/** The title, the ways to say no and the hint, with the blank rows between them. */
const DIALOG_ROWS = 10;

interface Approval<Decision> extends ApprovalView<Decision> {
  reason: string | null;
  /** All of what is to be approved. */
  subject: (look: Look) => string[];
}

/** A subject that is too tall for the dialog goes into the scrollback, so that none of it is hidden. */
function approvalBody(chat: Chat, { reason, subject, warning, choices }: Approval<unknown>): (look: Look) => string[] {
  const reasonLines = (look: Look): string[] =>
    reason ? [...wrap(look.theme.dim(`Reason: ${plainText(reason)}`), look.width), ""] : [];
  let printed = false;
  return (look) => {
    const lines = printed ? [] : [...reasonLines(look), ...subject(look)];
    const caution = warning ? ["", ...wrap(warning, look.width).map((line) => look.theme.warning(line.trim()))] : [];
    const room = chat.terminal.rows - DIALOG_ROWS - choices.length - caution.length;
    const fits = lines.length <= room && lines.join("").length < 20_000 && toRows(lines, look.width).length <= room;
    if (!printed && fits) return [...lines, ...caution];
    if (!printed) chat.terminal.painter.print(["", ...lines]);
    printed = true;
    return [look.theme.warning("It is printed above in full. Scroll up to read all of it."), ...caution];
  };
}

async function decide<Decision>(
  chat: Chat,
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
  chat: Chat,
  params: ServerParams<"item/commandExecution/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: CommandApprovalDecision }> {
  const subject = (look: Look): string[] => {
    if (params.commandActions.length === 0) return wrap(visibleText(params.command), look.width);
    const [first, ...rest] = scriptLines(scriptOf(params), look);
    const place = params.cwd === look.cwd ? [] : [look.theme.dim(`in ${shortPath(params.cwd, look.cwd)}`)];
    return [`${look.theme.dim("$")} ${first}`, ...rest, ...place];
  };
  return decide(chat, { ...commandApprovalView(params), reason: params.reason, subject }, withdrawn);
}

export function approveFileChange(
  chat: Chat,
  params: ServerParams<"item/fileChange/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: ApprovalDecision }> {
  const subject = (look: Look): string[] => {
    const item = chat.conversation.state?.openItems.get(params.itemId);
    const changes = item?.type === "fileChange" ? item.changes : [];
    return changes.flatMap((change) =>
      changeLines(change, look, true, { add: "Add", delete: "Delete", update: "Edit" }),
    );
  };
  return decide(chat, { ...fileApprovalView(params), reason: params.reason, subject }, withdrawn);
}
