// How rollouts from older releases of Codex CLI store messages.
import {
  type HistoryItem,
  inputText,
  isUsersOwn,
  lazy,
  textInput,
  textOf,
  type ThreadItem,
  type UserInput,
} from "@codex/protocol";
import * as z from "zod";

const LegacyEvent = lazy(() => {
  const paths = z.array(z.string()).catch([]);
  return z.discriminatedUnion("type", [
    z.object({ type: z.literal("user_message"), message: z.string(), images: paths, local_images: paths }),
    z.object({ type: z.literal("agent_message"), message: z.string() }),
    z.object({ type: z.literal("agent_reasoning"), text: z.string() }),
  ]);
});

/** The event that an older rollout has for this item, or null if it has none. */
export function storeLegacyItem(item: ThreadItem): Record<string, unknown> | null {
  switch (item.type) {
    case "userMessage":
      return {
        type: "user_message",
        message: inputText(item.content),
        images: item.content.flatMap((part) => (part.type === "image" ? [part.url] : [])),
        local_images: item.content.flatMap((part) => (part.type === "localImage" ? [part.path] : [])),
      };
    case "agentMessage":
      return { type: "agent_message", message: item.text };
    default:
      return null;
  }
}

export function restoreLegacyItem(payload: unknown, id: string): ThreadItem | null {
  const event = LegacyEvent().safeParse(payload).data;
  if (!event) return null;
  if (event.type === "agent_message") return { type: "agentMessage", id, text: event.message, phase: null };
  if (event.type === "agent_reasoning") return { type: "reasoning", id, summary: [event.text], content: [] };
  const content: UserInput[] = [
    textInput(event.message),
    ...event.images.map((url) => ({ type: "image" as const, url })),
    ...event.local_images.map((path) => ({ type: "localImage" as const, path })),
  ];
  return { type: "userMessage", id, clientId: null, content };
}

/** For a rollout with no events at all: the item that a history entry stands for, unless a program wrote it. */
export function itemFromHistory(item: HistoryItem, id: string): ThreadItem | null {
  if (item.type !== "message") return null;
  const text = textOf(item.content);
  if (item.role === "assistant") return { type: "agentMessage", id, text, phase: null };
  if (!isUsersOwn(item)) return null;
  return { type: "userMessage", id, clientId: null, content: [textInput(text)] };
}
