import type { SlashCommand } from "./command.ts";

const BAR_CELLS = 20;
const SOURCES = {
  config: "from your config",
  catalog: "from the catalog",
  server: "as the server says",
  guess: "a guess; set model_context_window",
};

const tokens = (count: number): string => count.toLocaleString("en");

export const contextCommand: SlashCommand<"client" | "conversation" | "renderContext" | "showFacts"> = {
  name: "context",
  summary: "show what fills the context window",
  async run(chat) {
    const { id: threadId } = await chat.conversation.current();
    const { window, windowSource, compactAt, used, sources } = await chat.client.request("thread/context/read", {
      threadId,
    });
    const bar = (count: number): string =>
      chat.renderContext.plain ? "" : "■".repeat(Math.round((BAR_CELLS * count) / used));
    const rows = sources.map(({ name, tokens: count }): [string, string] => [
      name,
      `${tokens(count).padStart(tokens(used).length)} ${bar(count)}`,
    ]);
    chat.showFacts(`Context: about ${tokens(used)} tokens`, [
      ...rows,
      ["Compacts at", tokens(compactAt)],
      ["Window", `${tokens(window)}, ${SOURCES[windowSource]}`],
    ]);
  },
};
