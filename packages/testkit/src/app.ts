import { AppServerClient, type ClientOptions, inProcess, type OpenTransport } from "@codex/app-server-client";
import {
  type ConfigFlags,
  type Method,
  methods,
  type Notification,
  type NotificationMethod,
  type NotificationParams,
  notifications,
  type Params,
  type Result,
  textInput,
  type ThreadItem,
  type Turn,
} from "@codex/protocol";
import { onTestFinished } from "vitest";
import type { ScriptedModel } from "./model/index.ts";
import { type ProjectOptions, TestProject } from "./project.ts";
import { until } from "./until.ts";

export interface AppOptions extends Pick<ClientOptions, "capabilities"> {
  flags?: ConfigFlags;
  env?: NodeJS.ProcessEnv;
  idleGraceMs?: number;
  /** The default is a server in this process. */
  transport?: OpenTransport;
}

export interface TurnRef {
  threadId: string;
  turnId: string;
}

export interface FinishedTurn extends Turn {
  /** All that completed, in order. */
  items: ThreadItem[];
  reply: string | undefined;
}

/** A client of an app-server that records what it hears, and checks all of it against the protocol's schemas. */
export class TestApp {
  readonly project: TestProject;
  readonly model: ScriptedModel;
  readonly client: AppServerClient;
  readonly heard: Notification[] = [];

  static async open(project: TestProject, options: AppOptions = {}): Promise<TestApp> {
    const { flags, capabilities, idleGraceMs } = options;
    const transport =
      options.transport ?? inProcess({ source: "vscode", flags, idleGraceMs, env: { ...project.env, ...options.env } });
    return new TestApp(project, await AppServerClient.connect(transport, { name: "test", capabilities }));
  }

  private constructor(project: TestProject, client: AppServerClient) {
    this.project = project;
    this.model = project.model;
    this.client = client;
    client.onNotification((notification) => this.heard.push(structuredClone(notification)));
    onTestFinished(async () => {
      await client.close();
      for (const { method, params } of this.heard) notifications[method].params().parse(params);
    });
  }

  async request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    const result = await this.client.request(method, params);
    methods[method].result().parse(result);
    return result;
  }

  seen<M extends NotificationMethod>(method: M): NotificationParams<M>[] {
    return this.heard.filter((each) => each.method === method).map(({ params }) => params as NotificationParams<M>);
  }

  waitFor<M extends NotificationMethod>(
    method: M,
    matches: (params: NotificationParams<M>) => boolean = () => true,
  ): Promise<NotificationParams<M>> {
    return until(() => this.seen(method).find(matches), method);
  }

  /** Unless `params` say otherwise, it has no sandbox and asks nothing. */
  async startThread(params: Params<"thread/start"> = {}): Promise<string> {
    const defaults = { cwd: this.project.cwd, sandbox: "danger-full-access", approvalPolicy: "never" } as const;
    return (await this.request("thread/start", { ...defaults, ...params })).thread.id;
  }

  async startTurn(threadId: string, text: string, params: Partial<Params<"turn/start">> = {}): Promise<TurnRef> {
    const { turn } = await this.request("turn/start", { threadId, input: [textInput(text)], ...params });
    return { threadId, turnId: turn.id };
  }

  async finish({ turnId }: Pick<TurnRef, "turnId">): Promise<FinishedTurn> {
    const { turn } = await this.waitFor("turn/completed", (params) => params.turn.id === turnId);
    const items = this.seen("item/completed").flatMap((params) => (params.turnId === turnId ? [params.item] : []));
    return { ...turn, items, reply: items.findLast((item) => item.type === "agentMessage")?.text };
  }

  async runTurn(threadId: string, text: string, params?: Partial<Params<"turn/start">>): Promise<FinishedTurn> {
    return this.finish(await this.startTurn(threadId, text, params));
  }

  /** Waits for the turn with this index among all that have started, for one whose request gives no id. */
  async finishTurnAt(index: number): Promise<FinishedTurn> {
    const { turn } = await until(() => this.seen("turn/started")[index], `turn ${index}`);
    return this.finish({ turnId: turn.id });
  }

  /** Closes this server, and opens another on the same home folder. */
  async restart(): Promise<TestApp> {
    await this.client.close();
    return TestApp.open(this.project);
  }

  /** One turn in a new thread. */
  async ask(text: string, thread?: Params<"thread/start">): Promise<FinishedTurn> {
    return this.runTurn(await this.startThread(thread), text);
  }
}

export async function startApp(options: ProjectOptions & AppOptions = {}): Promise<TestApp> {
  return TestApp.open(await TestProject.create(options), options);
}

export function itemsOf<Type extends ThreadItem["type"]>(
  turn: Pick<Turn, "items">,
  type: Type,
): Extract<ThreadItem, { type: Type }>[] {
  return turn.items.filter((item): item is Extract<ThreadItem, { type: Type }> => item.type === type);
}

/** What the user and the agent said, in order. */
export function transcript(turns: Pick<Turn, "items">[]): string[] {
  return turns
    .flatMap((turn) => turn.items)
    .flatMap((item) => {
      if (item.type === "userMessage") return item.content.flatMap((part) => (part.type === "text" ? [part.text] : []));
      return item.type === "agentMessage" ? [item.text] : [];
    });
}
