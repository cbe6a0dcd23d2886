import type { ChatWith } from "../chat-context.ts";
import { Select } from "./select.ts";

/** For a step that is hard to take back, so Enter alone says no. */
export async function confirm(chat: ChatWith<"dialogs">, title: string): Promise<boolean> {
  const choices = [
    { key: "n", label: "No", value: false },
    { key: "y", label: "Yes", value: true },
  ];
  return (await chat.dialogs.show(new Select({ title, choices }))) ?? false;
}
