// What a hook's exit code and output ask for.
import { explainIssues, type HookRunSummary, type Infer, lazy, MAX_MESSAGE_MB, parseJson } from "@codex/protocol";
import { type ProgramAnswer, truncateMiddle } from "@codex/tools";
import * as z from "zod";
import type { Hook } from "./discover.ts";
import { EVENTS, titleOf } from "./events.ts";

const BLOCKING_EXIT_CODE = 2;
const MAX_REASON_BYTES = 10_000;
const DEFAULT_CONTEXT_TOKENS = 2500;
const BYTES_PER_TOKEN = 4;
const NO_REASON = "The hook gave no reason.";

const Output = lazy(() =>
  z.object({
    continue: z.boolean().nullish(),
    stopReason: z.string().nullish(),
    systemMessage: z.string().nullish(),
    decision: z.enum(["block", "approve"]).nullish(),
    reason: z.string().nullish(),
    hookSpecificOutput: z
      .object({
        additionalContext: z.string().nullish(),
        permissionDecision: z.enum(["allow", "deny", "ask"]).nullish(),
        permissionDecisionReason: z.string().nullish(),
        updatedInput: z.record(z.string(), z.unknown()).nullish(),
        decision: z.object({ behavior: z.enum(["allow", "deny"]), message: z.string().nullish() }).nullish(),
      })
      .nullish(),
  }),
);

/** Each text is keyed by the kind of entry that shows it. */
export interface Answer extends Partial<Record<HookRunSummary["entries"][number]["kind"], string>> {
  allows?: boolean;
  /** Why the user is to be asked about the call. */
  question?: string;
  updatedInput?: Record<string, unknown>;
  /** As `updatedInput`, in the fields of Claude Code's tool. */
  updatedClaudeInput?: Record<string, unknown>;
}

function reason(text: string | null | undefined): string {
  return truncateMiddle(text?.trim() || NO_REASON, MAX_REASON_BYTES);
}

function context({ additionalContextLimit: tokens }: Hook, text: string | null | undefined): string | undefined {
  if (!text?.trim()) return undefined;
  return tokens === 0 ? text : truncateMiddle(text.trim(), (tokens ?? DEFAULT_CONTEXT_TOKENS) * BYTES_PER_TOKEN);
}

function blocking(hook: Hook, feedback: string): Answer {
  if (EVENTS[hook.eventName].canBlock && !hook.async) return { feedback };
  return {
    error: `${hook.async ? "An async" : `A ${titleOf(hook.eventName)}`} hook cannot block. It said: ${feedback}`,
  };
}

export function failure(hook: Hook, error: string): Answer {
  const blocks = hook.blocksOnFailure && EVENTS[hook.eventName].canBlock && !hook.async;
  return blocks ? { error, feedback: `A required hook failed. ${error}` } : { error };
}

function objectionIn({
  decision,
  reason: why,
  hookSpecificOutput: specific,
}: Infer<typeof Output>): string | undefined {
  if (specific?.permissionDecision === "deny") return reason(specific.permissionDecisionReason);
  // A hook that asks for the user's approval must not let the call run without it.
  if (specific?.permissionDecision === "ask")
    return `It needs the user's consent. ${reason(specific.permissionDecisionReason)}`;
  if (specific?.decision?.behavior === "deny") return reason(specific.decision.message);
  return decision === "block" ? reason(why) : undefined;
}

function readOutput(hook: Hook, stdout: string): Answer {
  const traits = EVENTS[hook.eventName];
  if (!stdout.startsWith("{")) return traits.takesPlainContext ? { context: context(hook, stdout) } : {};
  const value = parseJson(stdout);
  if (value === undefined) return failure(hook, "Its output begins like JSON, but is not valid JSON.");
  const parsed = Output().safeParse(value);
  if (!parsed.success) return failure(hook, `Its output is not valid: ${explainIssues(parsed.error)}.`);
  const { data } = parsed;
  const specific = data.hookSpecificOutput;
  const decidesCall = hook.isForClaude && hook.eventName === "preToolUse";
  const asks = decidesCall && specific?.permissionDecision === "ask";
  const approves = decidesCall && (specific?.permissionDecision === "allow" || data.decision === "approve");
  const objection = asks ? undefined : objectionIn(data);
  return {
    warning: data.systemMessage ? reason(data.systemMessage) : undefined,
    stop: data.continue === false && !hook.async ? reason(data.stopReason) : undefined,
    context: traits.takesContext ? context(hook, specific?.additionalContext) : undefined,
    allows: hook.eventName === "preToolUse" ? approves : specific?.decision?.behavior === "allow",
    question: asks ? reason(specific.permissionDecisionReason) : undefined,
    [hook.isForClaude ? "updatedClaudeInput" : "updatedInput"]: specific?.updatedInput ?? undefined,
    ...(objection === undefined ? {} : blocking(hook, objection)),
  };
}

export function readAnswer(hook: Hook, { end, stdout, stderr }: Omit<ProgramAnswer, "process">): Answer {
  if (end === "aborted") return { error: "It was interrupted." };
  if (end === "timeout")
    return failure(hook, `It was ended after ${hook.timeoutSec} s. Raise its timeout if it needs longer.`);
  if (end === "too much output") return failure(hook, `It was ended after more than ${MAX_MESSAGE_MB} MB of output.`);
  if (end === BLOCKING_EXIT_CODE) return blocking(hook, reason(stderr));
  if (end !== 0) return failure(hook, `It exited with code ${end}. ${truncateMiddle(stderr.trim(), 1000)}`.trimEnd());
  return readOutput(hook, stdout.trim());
}

/** The project's code may have written such a hook's output, so the hook cannot approve in the user's place. */
export function confinedAnswer({ allows, ...answer }: Answer, why: string): Answer {
  const error = answer.error ?? (allows ? "Its approval does not count." : undefined);
  if (error === undefined) return answer;
  return { ...answer, error: `${error} It ran in the sandbox, since ${why}.` };
}

export function summaryOf(answer: Answer): Pick<HookRunSummary, "status" | "entries"> {
  const entries = (["warning", "error", "stop", "feedback", "context"] as const).flatMap((kind) => {
    const text = answer[kind];
    return text === undefined ? [] : [{ kind, text }];
  });
  if (answer.stop !== undefined) return { status: "stopped", entries };
  if (answer.feedback !== undefined) return { status: "blocked", entries };
  return { status: answer.error === undefined ? "completed" : "failed", entries };
}
