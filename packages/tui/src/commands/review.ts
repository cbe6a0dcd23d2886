import type { ReviewOutput, ReviewTarget } from "@codex/protocol";
import { findingsOf, fixRequest, reviewTargetIn } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { searchList, Select } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import type { SlashCommand } from "./command.ts";

const KINDS: { label: string; value: ReviewTarget["type"] }[] = [
  { label: "The uncommitted changes", value: "uncommittedChanges" },
  { label: "This branch, against another", value: "baseBranch" },
  { label: "A commit", value: "commit" },
  { label: "Something that I describe", value: "custom" },
];

async function pickTarget({
  dialogs,
  client,
  renderContext,
}: ChatWith<"client" | "dialogs" | "renderContext">): Promise<ReviewTarget | null> {
  const type = await dialogs.show(new Select({ title: "What should be reviewed?", choices: KINDS }));
  if (type === null) return null;
  if (type === "uncommittedChanges") return { type };
  if (type === "custom") {
    const instructions = await dialogs.show(new TextPrompt({ title: "What should the review look at?" }));
    return instructions === null ? null : { type, instructions };
  }
  const { branches, commits } = await client.request("workspace/revisions", { cwd: renderContext.cwd });
  const choices: { label: string; value: ReviewTarget }[] =
    type === "commit"
      ? commits.map(({ sha, title }) => ({ label: `${sha.slice(0, 7)} ${title}`, value: { type, sha, title } }))
      : branches.map((branch) => ({ label: branch, value: { type, branch } }));
  return dialogs.show(searchList(type === "commit" ? "Which commit?" : "Against which branch?", choices));
}

export async function offerFixes(
  chat: ChatWith<"conversation" | "renderContext" | "showUnprompted">,
  review: ReviewOutput,
): Promise<void> {
  const findings = findingsOf(review, chat.renderContext.cwd);
  if (findings.length === 0) return;
  const urgent = findings.filter(({ priority }) => priority <= 1);
  const isSeveral = findings.length > 1;
  const choices = [
    { key: "y", label: isSeveral ? "Yes, fix them all" : "Yes, fix it", value: findings },
    { key: "n", label: "Not now", value: [] },
    ...(urgent.length > 1 && urgent.length < findings.length ? [{ label: "Only P0 and P1", value: urgent }] : []),
    ...(isSeveral ? findings.map((each) => ({ label: `Only P${each.priority}: ${each.title}`, value: [each] })) : []),
  ];
  const chosen = await chat.showUnprompted(new Select({ title: isSeveral ? "Fix these?" : "Fix this?", choices }));
  if (chosen?.length) await chat.conversation.send({ text: fixRequest(chosen), images: [] });
}

export const reviewCommand: SlashCommand<"client" | "conversation" | "dialogs" | "renderContext"> = {
  name: "review",
  summary: "review changes for bugs",
  argument: "[what]",
  needsIdle: true,
  async run(chat, instructions) {
    const target = reviewTargetIn(instructions) ?? (await pickTarget(chat));
    const state = await chat.conversation.current();
    if (target) state.noteAccepted((await chat.client.request("review/start", { threadId: state.id, target })).turn.id);
  },
};
