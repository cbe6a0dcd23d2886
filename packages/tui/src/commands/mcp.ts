import { openInBrowser } from "@codex/app-server-client";
import { mcpHealth, startMcpSignIn } from "@codex/ui-model";
import { inputText, type McpServerStatus, UserError } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { waitForSignIn } from "../dialogs/login.ts";
import { searchList } from "../dialogs/select.ts";
import { TextPrompt } from "../dialogs/text-prompt.ts";
import { oneLine } from "../text/layout.ts";
import type { SlashCommand } from "./command.ts";

type Uses = "client" | "conversation" | "dialogs" | "notice" | "showFacts";
type Action = (chat: ChatWith<Uses>, threadId: string, name: string) => Promise<void>;

const USAGE = "/mcp takes tools, prompts or reload, or one of restart, login and logout with a server's name.";

async function statuses(chat: ChatWith<"client">, threadId: string, name: string): Promise<McpServerStatus[]> {
  const params = { threadId, serverName: name || null, wait: false, limit: 1000 };
  const { data } = await chat.client.request("mcpServerStatus/list", params);
  if (name && data.length === 0) throw new UserError(`There is no MCP server named ${name}. /mcp lists the servers.`);
  return data;
}

const showServers: Action = async (chat, threadId) => {
  const servers = await statuses(chat, threadId, "");
  if (servers.length === 0)
    return chat.notice("info", "No MCP server is set up. Add one with codex mcp add, then run /mcp reload.");
  chat.showFacts(
    "MCP servers",
    servers.map((each) => [each.name, mcpHealth(each).filter(Boolean).join(": ")]),
  );
  chat.notice("info", USAGE);
};

const showTools: Action = async (chat, threadId, name) => {
  const servers = await statuses(chat, threadId, name);
  if (servers.length === 0) return showServers(chat, threadId, "");
  chat.showFacts(
    "MCP tools",
    servers.map((each) => [each.name, Object.keys(each.tools).join(", ") || "none"]),
  );
};

const runPrompt: Action = async (chat, threadId, name) => {
  const choices = (await statuses(chat, threadId, name)).flatMap(({ name: server, prompts }) =>
    prompts.map((prompt) => ({
      label: oneLine(`${server}: ${prompt.name}`, 80),
      detail: oneLine(prompt.description ?? "", 200),
      value: { server, prompt },
    })),
  );
  if (choices.length === 0) return chat.notice("info", "No server that is ready has a prompt.");
  const picked = await chat.dialogs.show(searchList("Run a prompt", choices));
  if (!picked) return;
  const { server, prompt } = picked;
  const values: Record<string, string> = {};
  for (const { name: key, description, required } of prompt.arguments ?? []) {
    const title = oneLine(`${key}${required ? "" : " (optional)"}${description ? `: ${description}` : ""}`, 200);
    const value = await chat.dialogs.show(new TextPrompt({ title }));
    if (value !== null) values[key] = value;
    else if (required) return chat.notice("info", `The prompt was not run, since it needs ${key}.`);
  }
  const { input } = await chat.client.request("mcpServer/prompt/get", {
    threadId,
    server,
    name: prompt.name,
    arguments: values,
  });
  await chat.conversation.send({ text: inputText(input), images: input.filter(({ type }) => type === "image") });
};

const login: Action = async (chat, threadId, name) => {
  const pending = await startMcpSignIn(chat.client, { threadId, name });
  openInBrowser(pending.url);
  if (!(await waitForSignIn(chat, name, `Sign in on this page:\n${pending.url}`, pending.failure))) {
    await pending.finish(null);
    return;
  }
  const reason = await pending.failure;
  if (reason !== null) throw new UserError(reason);
  chat.notice("info", `Signed in to ${name}.`);
};

const logout: Action = async (chat, threadId, name) => {
  const { removed } = await chat.client.request("mcpServer/oauth/logout", { threadId, name });
  chat.notice("info", removed ? `Signed out of ${name}.` : `No sign-in to ${name} was stored.`);
};

const restart: Action = async (chat, threadId, name) => {
  await chat.client.request("mcpServer/restart", { threadId, name });
  chat.notice("info", `Starting ${name} again.`);
};

const reload: Action = async (chat, threadId) => {
  await chat.client.request("config/mcpServer/reload", {});
  await showServers(chat, threadId, "");
};

const ACTIONS = new Map(
  Object.entries({ "": showServers, tools: showTools, prompts: runPrompt, reload, restart, login, logout }),
);
const NEED_NAME = [restart, login, logout];

export const mcpCommand: SlashCommand<Uses> = {
  name: "mcp",
  summary: "show the MCP servers, or run one's prompt",
  argument: "[action]",
  async run(chat, argument) {
    const [word = "", ...rest] = argument.split(/\s+/);
    const name = rest.join(" ");
    const action = ACTIONS.get(word.toLowerCase());
    if (!action || (NEED_NAME.includes(action) && !name) || (action === reload && name)) throw new UserError(USAGE);
    await action(chat, (await chat.conversation.current()).id, name);
  },
};
