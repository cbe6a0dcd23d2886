import { visibleText } from "@codex/ui-model";
import type { Memory } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { type Choice, searchList, Select } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import { wrap } from "../text/layout.ts";
import type { SlashCommand } from "./command.ts";

type Action = "accept" | "reject" | "forget" | "edit";

const REACH = { session: "in this thread", workspace: "in this project", user: "everywhere" };
const DONE = { accept: "Remembered.", reject: "Not remembered.", forget: "Forgotten." };

function question({ scope, status, text, replaces }: Memory): Select<Action | null> {
  const isPending = status === "pending";
  const choices: Choice<Action | null>[] = isPending
    ? [
        { key: "y", label: "Yes", value: "accept" },
        { key: "n", label: "No", value: "reject" },
        { key: "e", label: "Edit it first", value: "edit" },
        { key: "l", label: "Later, with /memory", value: null },
      ]
    : [
        { key: "k", label: "Keep it", value: null },
        { key: "e", label: "Edit it", value: "edit" },
        { key: "f", label: "Forget it", value: "forget" },
      ];
  const title = isPending ? `Remember this ${REACH[scope]}?` : `Remembered ${REACH[scope]}`;
  const paragraphs = replaces ? [text, "", `It replaces: ${replaces.text}`] : [text];
  return new Select({
    title,
    choices,
    body: ({ width }) => paragraphs.flatMap((each) => wrap(visibleText(each), width)),
  });
}

type Chat = ChatWith<"client" | "dialogs" | "notice">;

/** A proposal is asked about again afterwards. */
async function edit(chat: Chat, old: Memory): Promise<void> {
  const text = await chat.dialogs.show(
    new TextPrompt({ title: "Edit the memory", initial: old.text, isMultiline: true }),
  );
  const { memory } =
    text === null
      ? { memory: old }
      : await chat.client.request("memory/edit", { id: old.id, text, expectedText: old.text });
  if (memory.status === "pending") await act(chat, memory, await chat.dialogs.show(question(memory)));
  else if (text !== null) chat.notice("info", "The memory is changed.");
}

async function act(chat: Chat, memory: Memory, action: Action | null): Promise<void> {
  if (action === null) return;
  if (action === "edit") return edit(chat, memory);
  const { id, replaces } = memory;
  if (action === "accept") await chat.client.request("memory/accept", { id, replacesId: replaces?.id ?? null });
  else await chat.client.request(`memory/${action}`, { id });
  chat.notice("info", DONE[action]);
}

/** Asks about the memories that a turn proposed. Each is read anew, since one answer changes what the next would replace. */
export async function offerMemories(
  chat: ChatWith<"client" | "dialogs" | "showUnprompted" | "notice">,
  proposed: Memory[],
): Promise<void> {
  for (const { id } of proposed) {
    const { data } = await chat.client.request("memory/list", { all: true, cursor: String(id), limit: 1 });
    const memory = data.find((each) => each.id === id && each.status === "pending");
    if (memory) await act(chat, memory, await chat.showUnprompted(question(memory)));
  }
}

export const memoryCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice"> = {
  name: "memory",
  aliases: ["memories"],
  summary: "see, edit or add to what is remembered",
  argument: "[fact]",
  async run(chat, text) {
    const { id: threadId } = await chat.conversation.current();
    if (text !== "") {
      await chat.client.request("memory/add", { threadId, scope: "workspace", text });
      return chat.notice("info", `Remembered ${REACH.workspace}.`);
    }
    const { data } = await chat.client.request("memory/list", { threadId });
    if (data.length === 0) return chat.notice("info", "Nothing is remembered here. /memory FACT adds something.");
    const choices = data.map((value) => ({
      label: value.text,
      detail: value.status === "pending" ? "proposed" : value.scope,
      value,
    }));
    const memory = await chat.dialogs.show(searchList("Memories", choices));
    if (memory) await act(chat, memory, await chat.dialogs.show(question(memory)));
  },
};
