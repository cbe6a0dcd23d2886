import type * as acp from "@agentclientprotocol/sdk";
import type { AppServerClient } from "@codex/app-server-client";
import { errorMessage, type Notification, type OpenedThread, UserError } from "@codex/protocol";
import { onApproval } from "../approvals.ts";
import { type BridgeOptions, warningIn } from "../bridge.ts";
import type { Auth } from "./auth.ts";
import { forwardQuestions } from "./questions.ts";
import { RequestError } from "./sdk.lazy.ts";
import { AcpSession } from "./session.ts";
import { sessionOptions } from "./thread-options.ts";
import { chunk, wholeItem } from "./updates.ts";

/** Editors know a session that does not exist by the error's code. */
function ofStored<Result>(sessionId: string, request: Promise<Result>): Promise<Result> {
  return request.catch((error: unknown) => {
    throw errorMessage(error).startsWith("There is no stored thread") ? RequestError.sessionNotFound(sessionId) : error;
  });
}

/** The sessions of one editor. */
export class AcpSessions {
  capabilities: acp.ClientCapabilities = {};
  readonly #client: AppServerClient;
  readonly #options: BridgeOptions;
  readonly #auth: Auth;
  readonly #sessions = new Map<string, AcpSession>();
  /** Said while a thread opened, when the editor did not yet know of its session. */
  readonly #heldWarnings: string[] = [];

  constructor(client: AppServerClient, options: BridgeOptions, auth: Auth) {
    this.#client = client;
    this.#options = options;
    this.#auth = auth;
    client.onNotification((notification) => this.#receive(notification));
    onApproval(client, (approval) => this.get(approval.threadId).askPermission(approval));
    forwardQuestions(
      client,
      () => this.capabilities.elicitation,
      (request, withdrawn) => this.get(request.sessionId).elicit(request, withdrawn),
    );
  }

  get(sessionId: string): AcpSession {
    const session = this.#sessions.get(sessionId);
    if (!session) throw RequestError.sessionNotFound(sessionId);
    return session;
  }

  async start(request: acp.NewSessionRequest, editor: acp.AgentContext): Promise<acp.NewSessionResponse> {
    const opened = await this.#client.request(
      "thread/start",
      await sessionOptions(request, this.#options, this.#client),
    );
    const sessionId = opened.thread.id;
    // Only now is the provider known, since the folder's config may choose it.
    await this.#auth.require({ modelProvider: opened.modelProvider, cwd: opened.cwd }).catch(async (error: unknown) => {
      await this.#client.request("thread/unsubscribe", { threadId: sessionId });
      throw error;
    });
    return { sessionId, ...(await this.#add(opened, editor)).settings.offered };
  }

  /** `session/load` replays the history, and `session/resume` does not. */
  async reopen(
    request: acp.ResumeSessionRequest,
    editor: acp.AgentContext,
    replays: boolean,
  ): Promise<acp.ResumeSessionResponse> {
    const { sessionId: threadId } = request;
    const options = await sessionOptions(request, this.#options, this.#client);
    const resuming = this.#client.request("thread/resume", { ...options, threadId, excludeTurns: !replays });
    const opened = await ofStored(threadId, resuming);
    const session = await this.#add(opened, editor);
    if (replays) session.send(opened.thread.turns.flatMap((turn) => turn.items).flatMap(wholeItem));
    return session.settings.offered;
  }

  async close(sessionId: string): Promise<void> {
    await this.get(sessionId).stop();
    this.#sessions.delete(sessionId);
    await this.#client.request("thread/unsubscribe", { threadId: sessionId });
  }

  /** A session that is already gone counts as deleted. */
  async delete(sessionId: string): Promise<void> {
    if (this.#sessions.has(sessionId)) await this.close(sessionId);
    await ofStored(sessionId, this.#client.request("thread/delete", { threadId: sessionId })).catch(
      (error: unknown) => {
        if (!(error instanceof RequestError)) throw error;
      },
    );
  }

  async setTitle({ sessionId, title }: acp.SetSessionTitleRequest): Promise<acp.SetSessionTitleResponse> {
    if (title.trim() === "") throw new UserError("A title cannot be empty.");
    await ofStored(sessionId, this.#client.request("thread/name/set", { threadId: sessionId, name: title }));
    const { thread } = await this.#client.request("thread/read", { threadId: sessionId });
    return { title: thread.name ?? title };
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

  async #add(opened: OpenedThread, editor: acp.AgentContext): Promise<AcpSession> {
    const { id } = opened.thread;
    const session = this.#sessions.get(id) ?? new AcpSession(id, this.#client, editor, this.capabilities);
    this.#sessions.set(id, session);
    await session.open(opened);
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
    if (this.capabilities.session?.notices) session.send([{ sessionUpdate: "notice", severity: "warning", title }]);
    else session.send(chunk("agent_message_chunk", `Warning: ${title}\n\n`));
  }
}
