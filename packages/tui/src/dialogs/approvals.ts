import { plainText, scriptOf, visibleText } from "@codex/app-server-client";
import type { ApprovalDecision, CommandApprovalDecision, ServerParams } from "@codex/protocol";
import type { Chat } from "../chat.ts";
import { shortPath, toRows, wrap } from "../text/layout.ts";
import type { Look } from "../text/theme.ts";
import { scriptLines } from "../transcript/cells/command.ts";
import { changeLines } from "../transcript/cells/file-change.ts";
import { type Choice, Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

/** The title, the choices and the hint, with the blank rows between them. */
const DIALOG_ROWS = 13;

interface Approval {
  title: string;
  reason: string | null;
  /** All of what is to be approved. */
  subject: (look: Look) => string[];
  always: string;
}

/** A subject that is too tall for the dialog goes into the scrollback, so that none of it is hidden. */
function approvalBody(chat: Chat, { reason, subject }: Approval): (look: Look) => string[] {
  const reasonLines = (look: Look): string[] =>
    reason ? [...wrap(look.theme.dim(`Reason: ${plainText(reason)}`), look.width), ""] : [];
  let printed = false;
  return (look) => {
    const lines = printed ? [] : [...reasonLines(look), ...subject(look)];
    const room = chat.terminal.rows - DIALOG_ROWS;
    const fits = lines.length <= room && lines.join("").length < 20_000 && toRows(lines, look.width).length <= room;
    if (!printed && fits) return lines;
    if (!printed) chat.terminal.painter.print(["", ...lines]);
    printed = true;
    return [look.theme.warning("It is printed above in full. Scroll up to read all of it.")];
  };
}

async function decide<More = never>(
  chat: Chat,
  approval: Approval,
  withdrawn: AbortSignal,
  more: Choice<More>[] = [],
): Promise<{ decision: ApprovalDecision | More }> {
  const choices: Choice<ApprovalDecision | More | "redirect">[] = [
    { key: "y", label: "Yes", value: "accept" },
    { key: "a", label: `Yes, and ${approval.always}`, value: "acceptForSession" },
    ...more,
    { key: "n", label: "No, go on without it", value: "decline" },
    { key: "i", label: "No, do this instead…", value: "redirect" },
  ];
  const body = approvalBody(chat, approval);
  await chat.beforeQuestion(approval.title);
  for (;;) {
    const picked = await chat.dialogs.show(
      new Select({ title: approval.title, body, choices, dismissal: "stops the turn" }),
      { withdrawn },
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

function ruleChoices(words: string[] | null | undefined): Choice<CommandApprovalDecision>[] {
  if (!words) return [];
  const value = { acceptWithExecpolicyAmendment: { execpolicy_amendment: words } };
  return [{ key: "p", label: `Yes, and always allow, with no sandbox: ${visibleText(words.join(" "))} …`, value }];
}

export function approveCommand(
  chat: Chat,
  params: ServerParams<"item/commandExecution/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: CommandApprovalDecision }> {
  const { reason } = params;
  const always = "do not ask again for it in this thread";
  if (params.commandActions.length === 0) {
    const subject = (look: Look): string[] => wrap(visibleText(params.command), look.width);
    return decide(
      chat,
      { title: "Allow this?", reason, subject, always: "do not ask again for such calls in this thread" },
      withdrawn,
    );
  }
  const subject = (look: Look): string[] => {
    const [first, ...rest] = scriptLines(scriptOf(params), look);
    const place = params.cwd === look.cwd ? [] : [look.theme.dim(`in ${shortPath(params.cwd, look.cwd)}`)];
    return [`${look.theme.dim("$")} ${first}`, ...rest, ...place];
  };
  return decide(
    chat,
    { title: "Run this command?", reason, subject, always },
    withdrawn,
    ruleChoices(params.proposedExecpolicyAmendment),
  );
}

export function approveFileChange(
  chat: Chat,
  { itemId, reason }: ServerParams<"item/fileChange/requestApproval">,
  withdrawn: AbortSignal,
): Promise<{ decision: ApprovalDecision }> {
  const subject = (look: Look): string[] => {
    const item = chat.conversation.state?.openItems.get(itemId);
    const changes = item?.type === "fileChange" ? item.changes : [];
    return changes.flatMap((change) =>
      changeLines(change, look, true, { add: "Add", delete: "Delete", update: "Edit" }),
    );
  };
  return decide(
    chat,
    { title: "Make these changes?", reason, subject, always: "do not ask again for these files" },
    withdrawn,
  );
}
