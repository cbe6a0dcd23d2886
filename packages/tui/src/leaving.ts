// Quitting, and what it does to the work that still runs.
import { setTimeout as sleep } from "node:timers/promises";
import { count, scriptOf, usageText } from "@codex/ui-model";
import type { ChatWith } from "./chat-context.ts";
import type { ChatThread } from "./conversation.ts";
import { Select } from "./dialogs/select.ts";
import { oneLine } from "./text/layout.ts";

/** A server that does not answer must not keep the user from leaving. */
const ANSWER_WAIT_MS = 500;

const titleOf = ({ state }: ChatThread): string => oneLine(state.title ?? "New thread", 60);

async function runningWork({ client, conversation }: ChatWith<"client" | "conversation">): Promise<string[]> {
  const ofThread = async (thread: ChatThread): Promise<string[]> => {
    const listing = client.request("thread/backgroundTerminals/list", { threadId: thread.state.id, limit: 100 });
    const listed = await Promise.race([listing.catch(() => null), sleep(ANSWER_WAIT_MS, null, { ref: false })]);
    const commands = (listed?.data ?? []).map((command) => `$ ${oneLine(scriptOf(command), 70)}`);
    return thread.isBusy ? [`${titleOf(thread)} (${thread.statusLabel})`, ...commands] : commands;
  };
  return (await Promise.all(conversation.threads.map(ofThread))).flat();
}

/** Asks first if that would stop a turn which the user does not see. */
export async function askToQuit(
  chat: ChatWith<"client" | "conversation" | "dialogs" | "options" | "quit">,
): Promise<void> {
  const busy = chat.conversation.others.filter(({ isBusy }) => isBusy);
  if (busy.length === 0 || chat.options.isRemote) return chat.quit();
  const work = await runningWork(chat);
  const select = new Select({
    title: `${count(busy.length, "other thread")} ${busy.length === 1 ? "is" : "are"} still running. Quit?`,
    body: ({ width }) => work.slice(0, 8).map((line) => oneLine(line, width - 6)),
    choices: [
      { key: "n", label: "No, stay", value: false },
      { key: "y", label: "Yes, stop all of it and quit", value: true },
    ],
  });
  if (await chat.dialogs.show(select)) chat.quit();
}

/** What stays in the terminal after the chat. Call before the client closes. */
export async function exitSummary(
  chat: ChatWith<"client" | "conversation" | "transcript" | "options">,
): Promise<string> {
  const { state, others } = chat.conversation;
  const work = await runningWork(chat);
  const heading = chat.options.isRemote ? "Still running on the server:" : "Quitting stopped:";
  const lines = work.length > 0 ? [heading, ...work.map((line) => `  ${line}`)] : [];
  if (!state) return "";
  const { ephemeral, forkedFromId } = state.opened.thread;
  const ownId = (ephemeral && forkedFromId) || state.id;
  if (chat.transcript.items.length > 0) {
    if (state.usage) lines.push(`Tokens: ${usageText(state.usage)}`);
    lines.push(`To go on: codex resume ${ownId}`);
  }
  for (const other of others.filter(({ state: { id, opened } }) => id !== ownId && !opened.thread.ephemeral))
    lines.push(`To go on with "${titleOf(other)}": codex resume ${other.state.id}`);
  return lines.length > 0 ? `\n${lines.join("\n")}\n` : "";
}
