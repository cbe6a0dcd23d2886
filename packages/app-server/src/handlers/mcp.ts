import {
  addServer,
  authStatus,
  forgetSignIn,
  installEntry,
  knownStatus,
  type McpServer,
  promptInput,
  removeServer,
  searchCatalog,
  type ServerSettings,
  statusOf,
} from "@codex/mcp";
import { adviceOn, isRecord, unlessAborted, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { configAt } from "./config.ts";

/** Whose servers are meant: a thread's, or else a folder's. */
interface Place {
  threadId?: string | null;
  cwd?: string | null;
}

function named<Named extends { name: string }>(all: Named[], name: string): Named {
  const found = all.find((each) => each.name === name);
  if (!found) throw new UserError(`There is no MCP server named ${name}. ${adviceOn("mcpServers")}`);
  return found;
}

function serversOf(threadId: string, { capabilities, threads }: Call): McpServer[] {
  return capabilities.mcp.serversOf(threads.get(threadId).id);
}

async function settingsIn({ threadId, cwd }: Place, call: Call): Promise<ServerSettings[]> {
  if (threadId != null) return serversOf(threadId, call).map(({ settings }) => settings);
  return call.capabilities.mcp.settings(await configAt(cwd, call.services), cwd ?? process.cwd());
}

/** The thread's servers, or else ones that last for this call. */
async function withServers<T>(place: Place, call: Call, work: (servers: McpServer[]) => Promise<T>): Promise<T> {
  if (place.threadId != null) return work(serversOf(place.threadId, call));
  return call.capabilities.mcp.withServers(await settingsIn(place, call), work);
}

export const mcpHandlers = {
  "mcpServerStatus/list"(params, call) {
    const { threadId, serverName, detail } = params;
    const signal = call.connection.closed;
    const statusOptions = { codexHome: call.services.codexHome, isFull: detail !== "toolsAndAuthOnly", signal };
    return withServers(params, call, async (servers) => {
      const wanted = servers.filter(({ name }) => name === (serverName ?? name));
      const { data, nextCursor } = pageOf(wanted, params, ({ name }) => name);
      const statuses = data.map(async (server) => {
        if (params.wait !== false || threadId == null) await unlessAborted(server.settled(), signal);
        return statusOf(server, statusOptions);
      });
      return { data: await Promise.all(statuses), nextCursor };
    });
  },

  async "config/mcpServer/reload"(_, { capabilities, services }) {
    await capabilities.mcp.reload((cwd) => configAt(cwd, services));
  },

  "mcpServer/restart"({ threadId, name }, call) {
    const server = named(serversOf(threadId, call), name);
    if (server.state === "disabled")
      throw new UserError(`MCP server ${name} is switched off. ${server.error ?? ""}`.trim());
    server.restart();
  },

  async "mcpServer/tool/call"({ threadId, server, tool, arguments: input, _meta }, call) {
    const request = { name: tool, arguments: input ?? {}, _meta: _meta ?? undefined };
    const result = await call.capabilities.mcp.callTool(
      named(serversOf(threadId, call), server),
      request,
      call.connection.closed,
    );
    return { ...result, content: Array.isArray(result.content) ? result.content : [] };
  },

  "mcpServer/resource/read"({ threadId, server, uri, _meta }, call) {
    const signal = call.connection.closed;
    return withServers({ threadId }, call, async (servers) => {
      const { contents } = await named(servers, server).use(signal, (connection) =>
        connection.request("resources/read", { uri, _meta: _meta ?? undefined }, { signal }),
      );
      return { contents: [contents].flat().filter(isRecord), originCallId: null };
    });
  },

  "mcpServer/prompt/get"({ threadId, server, name, arguments: input }, call) {
    return withServers({ threadId }, call, async (servers) => ({
      input: await promptInput(named(servers, server), { name, arguments: input ?? {} }, call.connection.closed),
    }));
  },

  async "mcpServer/oauth/login"({ name, threadId = null, cwd, scopes, timeoutSecs, clientRegistration }, call) {
    if (clientRegistration === "cimd")
      throw new UserError(
        "cimd is not supported, since this program publishes no client document. Use dcr, or set oauth.client_id.",
      );
    const settings = named(await settingsIn({ threadId, cwd }, call), name);
    const callbackPort = (await configAt(null, call.services)).config.mcp_oauth_callback_port;
    const login = await call.capabilities.mcp.login(settings, { scopes, timeoutSecs, callbackPort });
    const announce = (error: string | null): void => {
      const params = { name, threadId, loginId: login.id, success: error === null, error: error ?? undefined };
      call.connection.notify({ method: "mcpServer/oauthLogin/completed", params });
    };
    call.afterResponse(() => void login.failure.then(announce));
    return { authorizationUrl: login.authorizationUrl, loginId: login.id };
  },

  "mcpServer/oauth/finish"({ loginId, callbackUrl }, { capabilities }) {
    capabilities.mcp.finishLogin(loginId, callbackUrl);
  },

  async "mcpServer/oauth/logout"({ name, threadId, cwd }, call) {
    const settings = named(await settingsIn({ threadId, cwd }, call), name);
    const removed = await forgetSignIn(call.services.codexHome, settings);
    if (removed) call.capabilities.mcp.restartEverywhere(settings);
    return { removed };
  },

  async "mcpServer/config/list"({ cwd }, { capabilities: { mcp }, services }) {
    const loaded = await configAt(cwd, services);
    const data = mcp.settings(loaded, cwd ?? process.cwd()).map((settings) => {
      const { name, config, enabled, problem } = settings;
      const sources = loaded.layers.filter((layer) => layer.config.mcp_servers?.[name]).map(({ source }) => source);
      return {
        name,
        config,
        enabled,
        problem,
        authStatus: authStatus(services.codexHome, settings),
        file: sources.flatMap((source) => ("file" in source ? [source.file] : [])).at(-1) ?? null,
        isEditable: sources.some(({ kind }) => kind === "user" || kind === "system"),
        status: knownStatus(mcp.serverIn(loaded.project.root, settings), services.codexHome),
      };
    });
    return { data };
  },

  async "mcpServer/config/add"({ name, config }, { services }) {
    return { replaced: await addServer(services.codexHome, name, config, await configAt(null, services)) };
  },

  async "mcpServer/config/remove"({ name }, { services }) {
    return { removed: await removeServer(services.codexHome, name) };
  },

  async "mcpServer/catalog/search"({ query }, { services }) {
    return searchCatalog(query, await configAt(null, services), services.env);
  },

  async "mcpServer/catalog/install"(params, { services }) {
    return { name: await installEntry(params, await configAt(null, services), services) };
  },
} satisfies Partial<Handlers>;
