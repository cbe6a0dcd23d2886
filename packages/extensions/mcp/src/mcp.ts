import { isDeepStrictEqual } from "node:util";
import { type LoadedConfig, mergeTables } from "@codex/config";
import type { Extension, Participant, ThreadPort } from "@codex/extension";
import { UserError } from "@codex/protocol";
import type { Login, LoginOptions } from "./oauth/login.ts";
import { McpServer, type ServerOwner } from "./server.ts";
import { allSettings, type ServerSettings, type ServerEnvironment } from "./settings.ts";
import { ThreadServers } from "./thread-servers.ts";
import { listedTool } from "./tools/server-tool.ts";

export interface McpOptions extends ServerEnvironment {
  /** Servers from elsewhere than the config, by name and in its shape. They are validated here. */
  extraServers?: (loaded: LoadedConfig) => Record<string, unknown>;
  /** A thread's server has started, failed or ended. */
  onChange: () => void;
}

/** For a server that runs only to answer one request. */
const NO_THREAD: ServerOwner = {
  mayStore: true,
  stateChanged() {},
  warn() {},
  elicit: () => Promise.resolve({ action: "decline" }),
};

export class Mcp implements Extension {
  readonly name = "MCP";
  readonly #options: McpOptions;
  readonly #threads = new Map<string, ThreadServers>();
  readonly #logins = new Map<string, Login>();

  constructor(options: McpOptions) {
    this.#options = options;
  }

  /** A thread with no server joins too, since a reload may bring some. */
  join(thread: ThreadPort): Participant {
    const settings = this.settings(thread.loaded, thread.settings.cwd);
    const servers = new ThreadServers(thread, settings, this.#options, () => {
      if (this.#threads.get(thread.id) === servers) this.#threads.delete(thread.id);
      if (servers.servers.length > 0) this.#options.onChange();
    });
    this.#threads.set(thread.id, servers);
    return servers;
  }

  settings(loaded: LoadedConfig, folder: string): ServerSettings[] {
    return allSettings(loaded, this.#options.extraServers?.(loaded) ?? {}, folder);
  }

  serversOf(threadId: string): McpServer[] {
    return this.#threads.get(threadId)?.servers ?? [];
  }

  /** The server as the newest thread of the project runs it, or else one that is not started. */
  serverIn(projectRoot: string, settings: ServerSettings): McpServer {
    const running = [...this.#threads.values()]
      .filter(({ thread }) => thread.loaded.project.root === projectRoot)
      .flatMap(({ servers }) => servers)
      .findLast(
        ({ name, settings: { config } }) => name === settings.name && isDeepStrictEqual(config, settings.config),
      );
    return running ?? new McpServer(settings, this.#options, NO_THREAD);
  }

  /** Runs `work` with servers that belong to no thread, and stops the ones that it started. */
  async withServers<T>(settings: ServerSettings[], work: (servers: McpServer[]) => Promise<T>): Promise<T> {
    const servers = settings.map((each) => new McpServer(each, this.#options, NO_THREAD));
    try {
      return await work(servers);
    } finally {
      await Promise.all(servers.map((server) => server.close()));
    }
  }

  callTool(server: McpServer, call: { name: string }, signal: AbortSignal): Promise<Record<string, unknown>> {
    return server.use(signal, (connection) =>
      connection.request("tools/call", call, { signal, tool: listedTool(server, call.name) }),
    );
  }

  /** What a client set for one thread stays in force over the files. */
  async reload(configAt: (cwd: string) => Promise<LoadedConfig>): Promise<void> {
    for (const servers of this.#threads.values()) {
      const { loaded, settings } = servers.thread;
      const fresh = await configAt(settings.cwd);
      const overrides = loaded.layers.filter(({ source }) => source.kind === "flags");
      const merged = overrides.reduce<Record<string, unknown>>(
        (all, { config }) => mergeTables(all, config.mcp_servers ?? {}),
        fresh.config.mcp_servers ?? {},
      );
      await servers.reload(this.settings({ ...fresh, config: { ...fresh.config, mcp_servers: merged } }, settings.cwd));
    }
  }

  /** When it succeeds, the server starts anew in each thread. */
  async login(settings: ServerSettings, options: LoginOptions): Promise<Login> {
    const { startLogin } = await import("./oauth/login.ts");
    const login = await startLogin(settings, this.#options, options);
    this.#logins.set(login.id, login);
    void login.failure.then((failure) => {
      this.#logins.delete(login.id);
      if (failure === null) this.restartEverywhere(settings);
    });
    return login;
  }

  finishLogin(id: string, callbackUrl: string | null): void {
    const login = this.#logins.get(id);
    if (!login) throw new UserError("That sign-in has already ended.");
    login.finish(callbackUrl);
  }

  restartEverywhere({ name, config }: ServerSettings): void {
    const all = [...this.#threads.values()].flatMap(({ servers }) => servers);
    for (const server of all) if (server.name === name && server.settings.config.url === config.url) server.restart();
  }

  close(): void {
    for (const login of this.#logins.values()) login.finish(null);
  }
}
