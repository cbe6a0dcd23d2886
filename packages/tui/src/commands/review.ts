import type { ReviewTarget } from "@codex/protocol";
import { reviewTargetIn } from "@codex/ui-model";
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
