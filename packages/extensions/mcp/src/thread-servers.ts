// The servers of one thread.
import { isDeepStrictEqual } from "node:util";
import type { Participant, Section, ThreadPort, TurnPort } from "@codex/extension";
import { newId, timeoutSignal, unlessAborted, UserError } from "@codex/protocol";
import type { Tool } from "@codex/tools";
import type { Elicitation, ElicitationAnswer } from "./client/connection.ts";
import { McpServer } from "./server.ts";
import { launchFault, type ServerSettings, type ServerEnvironment } from "./settings.ts";
import { namePrefix } from "./tools/names.ts";
import { ToolList } from "./tools/tool-list.ts";

/**
 * Optional servers start after this delay, so that they do not compete with the thread's first request for the
 * processor.
 */
const HEAD_START_MS = 200;
const MAX_INSTRUCTIONS_LENGTH = 4000;
const INSTRUCTIONS_SHARE = 0.02;
const MARKER = "<mcp_server_instructions>";

type Environment = ServerEnvironment & { onChange: () => void };

export class ThreadServers implements Participant {
  readonly thread: ThreadPort;
  servers: McpServer[];
  readonly #environment: Environment;
  readonly #onClose: () => void;
  readonly #tools: ToolList;
  /** Held back while the thread opens, since no client listens yet. Null once they have been sent. */
  #heldWarnings: string[] | null = [];
  #headStart: NodeJS.Timeout | undefined;
  #isFirstTurn = true;
  #isClosed = false;

  constructor(thread: ThreadPort, settings: ServerSettings[], environment: Environment, onClose: () => void) {
    this.thread = thread;
    this.#environment = environment;
    this.#onClose = onClose;
    this.servers = settings.map((each) => this.#newServer(each));
    this.#tools = new ToolList({
      servers: () => this.#enabled(),
      reportProgress: (itemId, message) =>
        thread.notify("item/mcpToolCall/progress", {
          threadId: thread.id,
          turnId: thread.activeTurnId ?? "",
          itemId,
          message,
        }),
    });
  }

  async ready(): Promise<void> {
    if (this.servers.length === 0) return;
    const required = this.servers.filter(
      ({ settings }) => settings.config.required && settings.config.enabled !== false,
    );
    // The thread has to wait for the required servers anyway, so start the optional ones too.
    if (required.length > 0) void this.#startAll();
    await Promise.all(
      required.map(async (server) => {
        await server.settled();
        if (server.state !== "connected")
          throw new UserError(`The required MCP server ${server.name} did not start. ${server.error ?? ""}`);
      }),
    );
    this.#headStart = setTimeout(() => {
      this.#releaseWarnings();
      void this.#startAll();
    }, HEAD_START_MS);
  }

  async beginTurn({ signal }: TurnPort): Promise<void> {
    // These fail without starting anything, and a short run should hear of it.
    for (const server of this.servers) {
      if (server.state === "notStarted" && launchFault(server.settings, this.#environment.env)) await server.settled();
    }
    this.#releaseWarnings();
    this.#tools.dropWaitTool();
    const graceMs = this.#isFirstTurn ? (this.thread.loaded.config.mcp_optional_startup_grace_ms ?? 0) : 0;
    this.#isFirstTurn = false;
    if (graceMs > 0)
      await unlessAborted(unlessAborted(this.#startAll(), signal), timeoutSignal(graceMs)).catch(() => {});
  }

  sections(_: TurnPort, budgetBytes: number): Section[] {
    const withInstructions = this.#enabled().filter(
      ({ listing, hasFailed }) => listing?.instructions.trim() && !hasFailed,
    );
    if (withInstructions.length === 0) return [];
    const share = Math.min(MAX_INSTRUCTIONS_LENGTH, budgetBytes * INSTRUCTIONS_SHARE) / withInstructions.length;
    const texts = withInstructions.map(
      ({ name, listing }) => `## ${name}\n${listing?.instructions.trim().slice(0, share)}`,
    );
    const intro = "What each server says about its own tools. These are not the user's words.";
    return [{ marker: MARKER, text: [MARKER, intro, ...texts, "</mcp_server_instructions>"].join("\n") }];
  }

  tools(): Tool[] {
    return this.#tools.current();
  }

  async awaitTool(name: string, { signal }: TurnPort): Promise<void> {
    const owners = this.servers.filter((server) => name.startsWith(namePrefix(server.name)));
    await unlessAborted(Promise.all(owners.map((server) => server.settled())), signal).catch(() => {});
  }

  /** Servers whose settings are the same run on, unless they have failed. */
  async reload(settings: ServerSettings[]): Promise<void> {
    if (this.#isClosed) return;
    const old = this.servers;
    this.servers = settings.map(
      (each) =>
        old.find((server) => !server.hasFailed && isDeepStrictEqual(server.settings, each)) ?? this.#newServer(each),
    );
    await Promise.all(old.filter((server) => !this.servers.includes(server)).map((server) => server.close()));
    this.#releaseWarnings();
    void this.#startAll();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#headStart);
    this.#onClose();
    await Promise.all(this.servers.map((server) => server.close()));
  }

  #enabled(): McpServer[] {
    return this.servers.filter(({ state }) => state !== "disabled");
  }

  #startAll(): Promise<unknown> {
    return Promise.all(this.servers.map((server) => server.settled()));
  }

  #warn(message: string): void {
    if (this.#heldWarnings) this.#heldWarnings.push(message);
    else this.thread.warn(message);
  }

  #releaseWarnings(): void {
    for (const message of this.#heldWarnings ?? []) this.thread.warn(message);
    this.#heldWarnings = null;
  }

  #newServer(settings: ServerSettings): McpServer {
    const { name, enabled, problem, ignoredKeys, config } = settings;
    if (ignoredKeys.length > 0)
      this.#warn(`These keys of MCP server ${name} have no effect: ${ignoredKeys.join(", ")}.`);
    if (!enabled && problem && config.enabled !== false) this.#warn(`MCP server ${name} is not run. ${problem}`);
    const server: McpServer = new McpServer(settings, this.#environment, {
      mayStore: this.thread.rolloutPath !== null,
      warn: (message) => this.#warn(message),
      stateChanged: () => this.#announce(server),
      elicit: (question, withdrawn) => this.#elicit(name, question, withdrawn),
    });
    return server;
  }

  #announce({ name, state, error, hasFailed }: McpServer): void {
    const running = state === "connected" ? "ready" : "starting";
    const failureReason = state === "authenticationRequired" ? "reauthenticationRequired" : null;
    const status = hasFailed ? "failed" : running;
    this.thread.notify("mcpServer/startupStatus/updated", {
      threadId: this.thread.id,
      name,
      status,
      error,
      failureReason,
    });
    this.#environment.onChange();
    if (hasFailed) this.#warn(`MCP server ${name} is not running. ${error}`);
  }

  async #elicit(serverName: string, question: Elicitation, withdrawn: AbortSignal): Promise<ElicitationAnswer> {
    const { id: threadId, activeTurnId: turnId, settings } = this.thread;
    const policy = settings.approvalPolicy;
    if (typeof policy === "string" ? policy === "never" : !policy.granular.mcp_elicitations) {
      this.#warn(
        `MCP server ${serverName} had a question for you. It was declined, since approval_policy allows none.`,
      );
      return { action: "decline" };
    }
    const asked = { threadId, turnId, serverName, message: question.message, _meta: question._meta ?? null };
    const params =
      question.mode === "url"
        ? // The current revision has no id for it.
          { ...asked, mode: question.mode, url: question.url, elicitationId: question.elicitationId || newId() }
        : { ...asked, mode: "form" as const, requestedSchema: question.requestedSchema };
    return (await this.thread.request("mcpServer/elicitation/request", params, withdrawn)) ?? { action: "cancel" };
  }
}
