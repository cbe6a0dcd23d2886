// From what an editor sends to open a session, to the options of a thread.
import { isAbsolute } from "node:path";
import type * as acp from "@agentclientprotocol/sdk";
import { type AppServerClient, type LaunchOptions, threadOptions } from "@codex/app-server-client";
import { type ThreadOptions, UserError } from "@codex/protocol";

export type OpenRequest = Omit<acp.ResumeSessionRequest, "sessionId">;

function pairs(list: { name: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(list.map(({ name, value }) => [name, value]));
}

/** As `mcp_servers.NAME` in the config. */
function mcpServerConfig(server: acp.McpServer): object {
  if ("url" in server) return { url: server.url, http_headers: pairs(server.headers) };
  return { command: server.command, args: server.args, env: pairs(server.env) };
}

async function instructions({ cwd, systemPrompt }: OpenRequest, client: AppServerClient): Promise<ThreadOptions> {
  if (!systemPrompt) return {};
  const { mode, content } = systemPrompt;
  const texts = content.map((block) => {
    if (block.type === "text") return block.text;
    throw new UserError(`A system prompt takes only text, not ${block.type}.`);
  });
  if (texts.length === 0) throw new UserError("The system prompt is empty. Give it text, or leave it out.");
  if (mode === "override") return { baseInstructions: texts.join("\n\n") };
  if (mode !== "append") throw new UserError(`A system prompt's mode is append or override, not "${mode}".`);
  // The thread's option takes the place of the user's own instructions.
  const { developer_instructions: own } = (await client.request("config/read", { cwd, includeOrigins: false })).config;
  return { developerInstructions: [...(typeof own === "string" ? [own] : []), ...texts].join("\n\n") };
}

export async function sessionOptions(
  request: OpenRequest,
  launch: LaunchOptions,
  client: AppServerClient,
): Promise<ThreadOptions> {
  const { cwd, mcpServers = [], additionalDirectories: addDirs = [] } = request;
  if (!isAbsolute(cwd)) throw new UserError(`cwd must be an absolute path, but is "${cwd}".`);
  const relative = addDirs.find((path) => !isAbsolute(path));
  if (relative !== undefined)
    throw new UserError(`additionalDirectories must be absolute paths, but has "${relative}".`);
  const servers = Object.fromEntries(mcpServers.map((server) => [server.name, mcpServerConfig(server)]));
  return {
    ...threadOptions(launch, cwd),
    addDirs,
    ...(await instructions(request, client)),
    config: mcpServers.length > 0 ? { mcp_servers: servers } : null,
  };
}
