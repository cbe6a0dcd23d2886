// From revision 2026-07-28 on a server sends no request. It answers a call with its question, and the client repeats
// the call with the user's answer. The turn goes on across these rounds.
import { type ApprovalDecision, isRecord, newId, UserError } from "@codex/protocol";
import type { CallToolResult, InputRequiredResult, ServerContext } from "@modelcontextprotocol/server";
import type { Approval } from "../approvals.ts";
import { type Caller, progressReporter } from "./caller.ts";
import { ANSWER_TIMEOUT_MS, approvalForm } from "./elicit.ts";
import { CLIENT_CAPABILITIES_META_KEY, inputRequired, inputResponse } from "./sdk.lazy.ts";

type Work = (caller: Caller) => Promise<CallToolResult>;
type Question = { approval: Approval; answer: (decision: ApprovalDecision) => void };

function takesForms({ mcpReq }: ServerContext): boolean {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const capabilities = envelope[CLIENT_CAPABILITIES_META_KEY];
  const modes = isRecord(capabilities) ? capabilities.elicitation : null;
  // One that names no mode takes forms.
  return isRecord(modes) && ("form" in modes || !("url" in modes));
}

class CallInRounds implements Caller {
  readonly #stop = new AbortController();
  readonly signal = this.#stop.signal;
  readonly #canAsk: boolean;
  readonly #result: Promise<CallToolResult>;
  #questions: Question[] = [];
  #round: { report: Caller["report"]; wake: () => void } | null = null;

  constructor(canAsk: boolean, work: Work) {
    this.#canAsk = canAsk;
    this.#result = work(this);
  }

  report(message: string): void {
    this.#round?.report(message);
  }

  approve(approval: Approval): Promise<ApprovalDecision> {
    if (!this.#canAsk) return Promise.resolve("decline");
    return new Promise((answer) => {
      this.#questions.push({ approval, answer });
      this.#round?.wake();
    });
  }

  abandon(): boolean {
    if (!this.#round) this.#stop.abort();
    return !this.#round;
  }

  /** Serves one request, until the call ends or has a question. */
  async nextRound(context: ServerContext): Promise<{ result: CallToolResult } | Question> {
    const { signal } = context.mcpReq;
    const cancel = (): void => this.#stop.abort();
    if (signal.aborted) cancel();
    signal.addEventListener("abort", cancel);
    const asked = new Promise<Question>((resolve) => {
      const wake = (): void => {
        this.#questions = this.#questions.filter(({ approval }) => !approval.withdrawn.aborted);
        const question = this.#questions.shift();
        if (!question) return;
        this.#round = null;
        resolve(question);
      };
      this.#round = { report: progressReporter(context), wake };
      wake();
    });
    try {
      return await Promise.race([this.#result.then((result) => ({ result })), asked]);
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }
}

export class Rounds {
  /** Calls that wait for an answer, by the `requestState` that the client brings back. Each works once. */
  readonly #waiting = new Map<string, Question & { call: CallInRounds; expiry: NodeJS.Timeout }>();

  /** Starts `work`, unless the request goes on with an earlier call. */
  async serve(context: ServerContext, work: Work): Promise<CallToolResult | InputRequiredResult> {
    const state = context.mcpReq.requestState<string>();
    const call = state === undefined ? new CallInRounds(takesForms(context), work) : this.#answer(state, context);
    const outcome = await call.nextRound(context);
    if ("result" in outcome) return outcome.result;
    const requestState = newId();
    const expiry = setTimeout(() => {
      this.#waiting.delete(requestState);
      call.abandon();
    }, ANSWER_TIMEOUT_MS).unref();
    this.#waiting.set(requestState, { ...outcome, call, expiry });
    const approval = inputRequired.elicit(approvalForm(outcome.approval));
    return inputRequired({ inputRequests: { approval }, requestState });
  }

  #answer(state: string, { mcpReq }: ServerContext): CallInRounds {
    const waiting = this.#waiting.get(state);
    if (!waiting) throw new UserError("No call waits for this answer any more. Call the tool again.");
    this.#waiting.delete(state);
    clearTimeout(waiting.expiry);
    const response = inputResponse(mcpReq.inputResponses, "approval");
    waiting.answer(response.kind === "elicit" && response.action === "accept" ? "accept" : "decline");
    return waiting.call;
  }
}
