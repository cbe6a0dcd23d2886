import { isAbsolute } from "node:path";
import type * as acp from "@agentclientprotocol/sdk";
import { type AppServerClient, threadOptions } from "@codex/app-server-client";
import { type Notification, type OpenedThread, type ThreadOptions, UserError } from "@codex/protocol";
import { onApproval } from "../approvals.ts";
import { type BridgeOptions, warningIn } from "../bridge.ts";
import { RequestError } from "./sdk.lazy.ts";
import { AcpSession } from "./session.ts";
import { chunk, wholeItem } from "./updates.ts";

function pairs(list: { name: string; value: string }[]): Record<string, string> {
  return Object.fromEntries(list.map(({ name, value }) => [name, value]));
}

/** As `mcp_servers.NAME` in the config. */
function mcpServerConfig(server: acp.McpServer): object {
  if ("url" in server) return { url: server.url, http_headers: pairs(server.headers) };
  return { command: server.command, args: server.args, env: pairs(server.env) };
}

/** The sessions of one editor. */
export class AcpSessions {
  /** Whether the editor shows notices. Otherwise a warning is a message. */
  takesNotices = false;
  readonly #client: AppServerClient;
  readonly #options: BridgeOptions;
  readonly #sessions = new Map<string, AcpSession>();
  /** Said while a thread opened, when the editor did not yet know of its session. */
  readonly #heldWarnings: string[] = [];

  constructor(client: AppServerClient, options: BridgeOptions) {
    this.#client = client;
    this.#options = options;
    client.onNotification((notification) => this.#receive(notification));
    onApproval(client, (approval) => this.get(approval.threadId).askPermission(approval));
  }

  get(sessionId: string): AcpSession {
    const session = this.#sessions.get(sessionId);
    if (!session) throw RequestError.sessionNotFound(sessionId);
    return session;
  }

  async start(request: acp.NewSessionRequest, editor: acp.AgentContext): Promise<acp.NewSessionResponse> {
    const opened = await this.#client.request("thread/start", this.#threadOptions(request));
    const session = this.#add(opened, editor);
    return { sessionId: session.id, modes: (await session.modes()).state(opened) };
  }

  async load(request: acp.LoadSessionRequest, editor: acp.AgentContext): Promise<acp.LoadSessionResponse> {
    const opened = await this.#client.request("thread/resume", {
      ...this.#threadOptions(request),
      threadId: request.sessionId,
    });
    const session = this.#add(opened, editor);
    session.send(opened.thread.turns.flatMap((turn) => turn.items).flatMap(wholeItem));
    return { modes: (await session.modes()).state(opened) };
  }

  async list({ cwd, cursor }: acp.ListSessionsRequest): Promise<acp.ListSessionsResponse> {
    const { data, nextCursor } = await this.#client.request("thread/list", { cwd, cursor, sortKey: "updated_at" });
    const sessions = data.map((thread) => ({
      sessionId: thread.id,
      cwd: thread.cwd,
      title: thread.name ?? thread.preview,
      updatedAt: new Date(thread.updatedAt * 1000).toISOString(),
    }));
    return { sessions, nextCursor };
  }

  prompt({ sessionId, prompt }: acp.PromptRequest, withdrawn: AbortSignal): Promise<acp.PromptResponse> {
    const session = this.get(sessionId);
    for (const warning of this.#heldWarnings.splice(0)) this.#warn(session, warning);
    return session.prompt(prompt, withdrawn);
  }

  #threadOptions({ cwd, mcpServers }: acp.NewSessionRequest): ThreadOptions {
    if (!isAbsolute(cwd)) throw new UserError(`cwd must be an absolute path, but is "${cwd}".`);
    const servers = Object.fromEntries(mcpServers.map((server) => [server.name, mcpServerConfig(server)]));
    return { ...threadOptions(this.#options, cwd), config: mcpServers.length > 0 ? { mcp_servers: servers } : null };
  }

  #add(opened: OpenedThread, editor: acp.AgentContext): AcpSession {
    const session = this.#sessions.get(opened.thread.id) ?? new AcpSession(opened, this.#client, editor);
    this.#sessions.set(session.id, session);
    return session;
  }

  #receive(notification: Notification): void {
    const { params } = notification;
    const session = "threadId" in params ? this.#sessions.get(params.threadId ?? "") : undefined;
    const warning = warningIn(notification);
    if (warning === null) session?.receive(notification);
    else if (session?.isPrompted) this.#warn(session, warning);
    else this.#heldWarnings.push(warning);
  }

  #warn(session: AcpSession, title: string): void {
    if (this.takesNotices) session.send([{ sessionUpdate: "notice", severity: "warning", title }]);
    else session.send(chunk("agent_message_chunk", `Warning: ${title}\n\n`));
  }
}
