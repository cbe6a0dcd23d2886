import { ageText, type StatusLabel, statusLabelOf, STATUS_LABELS, threadTitle } from "@codex/ui-model";
import type { Thread } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import type { ChatThread } from "../conversation.ts";
import { searchList } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

const RECENT_THREADS = 30;

interface Entry {
  id: string;
  title: string;
  statusLabel: StatusLabel;
  details: (string | false | null | undefined)[];
}

function openEntry({ state, statusLabel }: ChatThread, isInView: boolean): Entry {
  const { ephemeral, gitInfo } = state.opened.thread;
  const details = [isInView && "this thread", ephemeral && "side", state.running.summary, gitInfo?.branch];
  return { id: state.id, title: state.title ?? "New thread", statusLabel, details };
}

function storedEntry(thread: Thread): Entry {
  const age = ageText(thread.updatedAt);
  const details = [age ? `${age} ago` : "just now", thread.gitInfo?.branch];
  return { id: thread.id, title: threadTitle(thread), statusLabel: statusLabelOf(thread.status), details };
}

/** The open threads, and the folder's recent ones. Those that wait for an answer come first. */
export async function chooseThread(chat: ChatWith<"client" | "conversation" | "dialogs" | "notice">): Promise<void> {
  const { client, conversation } = chat;
  const current = await conversation.current();
  const listing = { cwd: current.settings.cwd, includeWorktrees: true, limit: RECENT_THREADS };
  const { data } = await client.request("thread/list", { ...listing, sortKey: "updated_at" });
  const open = [...conversation.others, ...conversation.threads.slice(0, 1)];
  const choices = [
    ...open.map((thread) => openEntry(thread, thread.state === current)),
    ...data.filter(({ id }) => !open.some(({ state }) => state.id === id)).map(storedEntry),
  ]
    .sort((a, b) => STATUS_LABELS.indexOf(a.statusLabel) - STATUS_LABELS.indexOf(b.statusLabel))
    .map((entry) => ({
      label: `${entry.statusLabel.padEnd(9)}  ${entry.title}`,
      detail: entry.details.filter(Boolean).join(" · "),
      value: entry,
    }));
  const picked = await chat.dialogs.show(searchList("Threads", choices), { onTop: true });
  if (!picked || picked.id === current.id) return;
  chat.notice("info", `Going to: ${picked.title}`);
  await conversation.reopen("resume", picked.id);
  conversation.launch.cwd = (await conversation.current()).settings.cwd;
}

export const threadsCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice"> = {
  name: "threads",
  summary: "list the threads with their state, and go to one",
  run: chooseThread,
};
