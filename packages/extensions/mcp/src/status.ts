import { errorMessage, McpPrompt, McpResource, McpResourceTemplate, type McpServerStatus } from "@codex/protocol";
import { authStatus } from "./oauth/store.ts";
import type { McpServer } from "./server.ts";
import { offeredTools } from "./tools/server-tool.ts";

function details(server: McpServer, isFull: boolean, signal: AbortSignal): Promise<Partial<McpServerStatus>> {
  return server.use(signal, async (connection) => {
    const identity = { serverInfo: connection.info, serverCapabilities: connection.capabilities };
    if (!isFull) return identity;
    const [resources, resourceTemplates, prompts] = await Promise.all([
      connection.list(["resources/list", "resources"], McpResource, signal),
      connection.list(["resources/templates/list", "resourceTemplates"], McpResourceTemplate, signal),
      connection.list(["prompts/list", "prompts"], McpPrompt, signal),
    ]);
    return { ...identity, resources, resourceTemplates, prompts };
  });
}

/** What is known without asking the server. */
export function knownStatus(server: McpServer, codexHome: string): McpServerStatus {
  const { url } = server.settings.config;
  return {
    name: server.name,
    runtimeStatus: server.state,
    httpOrigin: url && URL.canParse(url) ? new URL(url).origin : null,
    serverInfo: null,
    serverCapabilities: null,
    tools: Object.fromEntries(offeredTools(server).map((tool) => [tool.name, tool])),
    toolsError: server.error,
    resources: [],
    resourceTemplates: [],
    prompts: [],
    authStatus: server.state === "authenticationRequired" ? "notLoggedIn" : authStatus(codexHome, server.settings),
  };
}

/** As it is now: this waits for no start. */
export async function statusOf(
  server: McpServer,
  { codexHome, isFull, signal }: { codexHome: string; isFull: boolean; signal: AbortSignal },
): Promise<McpServerStatus> {
  const asked =
    server.state === "connected" &&
    (await details(server, isFull, signal).catch((error: unknown) => ({ toolsError: errorMessage(error) })));
  return { ...knownStatus(server, codexHome), ...asked };
}
