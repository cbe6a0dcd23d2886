import { inputText, ownInput } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import type { Message } from "../composer/draft.ts";
import { type Choice, searchList } from "./select.ts";

interface EarlierMessage {
  turnId: string;
  message: Message;
}

export async function pickEarlierMessage(
  chat: ChatWith<"transcript" | "dialogs" | "flash">,
  title: string,
): Promise<EarlierMessage | null> {
  const firstOfTurn = new Map<string, Choice<EarlierMessage>>();
  for (const { turnId, item } of chat.transcript.items) {
    if (item.type !== "userMessage" || firstOfTurn.has(turnId)) continue;
    const message = {
      text: inputText(ownInput(item)),
      images: item.content.filter(({ type }) => type === "image" || type === "localImage"),
    };
    firstOfTurn.set(turnId, { label: message.text || "[image]", value: { turnId, message } });
  }
  if (firstOfTurn.size === 0) {
    chat.flash("There is no earlier message.");
    return null;
  }
  const choices = [...firstOfTurn.values()].toReversed();
  return chat.dialogs.show(searchList(title, choices));
}

/** Esc Esc: goes back to before one of the user's messages, in a fork, with that message in the composer. */
export async function editEarlierMessage(
  chat: ChatWith<"transcript" | "composer" | "conversation" | "dialogs" | "notice" | "flash">,
): Promise<void> {
  chat.conversation.checkStored("Editing an earlier message");
  const picked = await pickEarlierMessage(chat, "Edit an earlier message");
  if (!picked) return;
  await chat.conversation.branch({ beforeTurnId: picked.turnId });
  chat.notice(
    "info",
    "Went back, in a copy of the thread. Files are as they were a moment ago, and /resume has the original.",
  );
  chat.composer.restore([picked.message]);
}

export async function searchHistory(chat: ChatWith<"composer" | "dialogs">): Promise<void> {
  const { history, draft } = chat.composer;
  const choices = [...new Set(history.entries.toReversed())].map((text) => ({ label: text, value: text }));
  const text = await chat.dialogs.show(searchList("Search your messages", choices));
  if (text !== null) draft.load({ text, images: [] });
}
