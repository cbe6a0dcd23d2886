import type { AppServerClient } from "@codex/app-server-client";
import { type ApprovalDecision, type Notification, UserError } from "@codex/protocol";
import { type Approval, onApproval } from "../approvals.ts";
import { writeMessage } from "../bridge.ts";
import { approvalEvent, type EventMessage, eventsOf } from "./events.ts";
import { DECISIONS, type Submission, userInput } from "./submissions.ts";

export function emit(id: string, msg: EventMessage): void {
  writeMessage({ id, msg });
}

interface Question {
  callId: string;
  /** The kind of submission that answers it. */
  op: "exec_approval" | "patch_approval";
  answer: (decision: ApprovalDecision) => void;
}

/** The one thread of `codex proto`. Give it a submission only when the one before has resolved. */
export class ProtoSession {
  readonly #client: AppServerClient;
  readonly #threadId: string;
  readonly #questions = new Set<Question>();
  /** The submission that is being carried out, and so owns a turn that starts now. */
  #submissionId = "";
  #task: { submissionId: string; turnId: string; isRunning: boolean } | null = null;
  #canAsk = true;
  #onTaskChange: () => void = () => {};

  constructor(client: AppServerClient, threadId: string) {
    this.#client = client;
    this.#threadId = threadId;
    onApproval(client, (approval) => this.#ask(approval));
  }

  receive(notification: Notification): void {
    const { method, params } = notification;
    if (method === "turn/started") {
      this.#task = { submissionId: this.#submissionId, turnId: params.turn.id, isRunning: true };
    }
    for (const event of eventsOf(notification)) emit(this.#task?.submissionId ?? "", event);
    if (method === "turn/completed" && this.#task) this.#task.isRunning = false;
    this.#onTaskChange();
  }

  async submit({ id, op }: Submission): Promise<void> {
    const threadId = this.#threadId;
    this.#submissionId = id;
    if (op.type === "user_input") {
      const { turn } = await this.#client.request("turn/start", { threadId, input: op.items.map(userInput) });
      await this.#until(() => this.#task?.turnId === turn.id);
    } else if (op.type === "compact") {
      const earlier = this.#task;
      await this.#client.request("thread/compact/start", { threadId });
      await this.#until(() => this.#task !== earlier);
    } else if ("decision" in op) {
      this.#question(op.type, op.id).answer(DECISIONS[op.decision]);
    } else {
      await this.#interrupt();
    }
  }

  /** Lets the running task end with nobody to approve anything. */
  finishUnattended(): Promise<void> {
    this.#canAsk = false;
    for (const question of this.#questions) question.answer("decline");
    return this.#until(() => !this.#task?.isRunning);
  }

  async #interrupt(): Promise<void> {
    if (!this.#task?.isRunning) return;
    // It fails only if the turn has just ended by itself.
    await this.#client
      .request("turn/interrupt", { threadId: this.#threadId, turnId: this.#task.turnId })
      .catch(() => {});
    await this.#until(() => !this.#task?.isRunning);
  }

  async #until(holds: () => boolean): Promise<void> {
    while (!holds()) await new Promise<void>((resolve) => (this.#onTaskChange = resolve));
  }

  /** `id` is the call's, or the task's for its oldest question. */
  #question(op: Question["op"], id: string): Question {
    const open = [...this.#questions].filter((each) => each.op === op);
    const question = open.find((each) => each.callId === id) ?? (id === this.#task?.submissionId ? open[0] : undefined);
    if (!question) throw new UserError(`No request with the id "${id}" is waiting for ${op}.`);
    return question;
  }

  #ask(approval: Approval): Promise<ApprovalDecision> {
    if (!this.#canAsk) return Promise.resolve("decline");
    return new Promise((resolve) => {
      const question: Question = {
        callId: approval.item.id,
        op: approval.item.type === "commandExecution" ? "exec_approval" : "patch_approval",
        answer: (decision) => {
          this.#questions.delete(question);
          resolve(decision);
        },
      };
      this.#questions.add(question);
      approval.withdrawn.addEventListener("abort", () => question.answer("decline"));
      emit(this.#task?.submissionId ?? "", approvalEvent(approval));
    });
  }
}
