import { count } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { type DiffPage, DiffPager } from "../dialogs/diff-pager.ts";
import type { SlashCommand } from "./command.ts";

type DiffChat = ChatWith<"client" | "conversation" | "transcript" | "dialogs" | "renderContext" | "notice">;

interface Comparison {
  title: string;
  whenEmpty: string;
  load(cursor?: string): Promise<DiffPage>;
}

/** A turn has a checkpoint once it has ended. Until then, and with checkpoints off, only its edits are known. */
async function latestTurn({ client, conversation, transcript, renderContext: { cwd } }: DiffChat): Promise<Comparison> {
  const { activeTurn } = await conversation.current();
  const { items } = transcript;
  const { data } = await client.request("checkpoint/list", { cwd });
  const recorded = new Set(data.filter(({ fileCount }) => fileCount > 0).map(({ turnId }) => turnId));
  const edits = items.flatMap(({ turnId, item }) =>
    item.type === "fileChange" && item.status === "completed" ? { turnId, changes: item.changes } : [],
  );
  const edited = new Set(edits.map(({ turnId }) => turnId));
  const turnId = items.findLast((each) => recorded.has(each.turnId) || edited.has(each.turnId))?.turnId ?? "";
  const changes = edits.filter((edit) => edit.turnId === turnId).flatMap((edit) => edit.changes);
  return {
    title: turnId === activeTurn?.id ? "This turn's edits" : "The last turn's changes",
    whenEmpty: "No turn of this thread has changed a file.",
    load: async (cursor) =>
      recorded.has(turnId)
        ? client.request("checkpoint/diff", { cwd, turnId, cursor })
        : { changes, fileCount: new Set(changes.map(({ path }) => path)).size, nextCursor: null },
  };
}

function workingTree({ client, renderContext: { cwd } }: DiffChat, branch: string): Comparison {
  return {
    title: branch ? `Changes against ${branch}` : "Uncommitted changes",
    whenEmpty: `Nothing has changed since ${branch ? `this branch left ${branch}` : "the last commit"}.`,
    load: (cursor) => client.request("workspace/diff", { cwd, cursor, ...(branch && { branch }) }),
  };
}

export const diffCommand: SlashCommand<keyof DiffChat> = {
  name: "diff",
  summary: "show uncommitted changes, a turn's or a branch's",
  argument: "[turn|branch]",
  async run(chat, what) {
    const comparison = what === "turn" ? await latestTurn(chat) : workingTree(chat, what);
    const page = await comparison.load();
    if (page.fileCount === 0) return chat.notice("info", comparison.whenEmpty);
    const title = `${comparison.title} in ${count(page.fileCount, "file")}`;
    await chat.dialogs.show(new DiffPager(chat, title, page, (cursor) => comparison.load(cursor)));
  },
};
