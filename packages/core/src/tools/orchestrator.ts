// Every tool call passes through here: validate, run extensions' hooks, decide, ask, run, report.
import { noteSettings } from "@codex/config";
import type { CallBatch, Verdict } from "@codex/extension";
import { onlyReads } from "@codex/policy";
import {
  type Confinement,
  type ContentPart,
  cutToLength,
  errorMessage,
  isRecord,
  type ToolCall,
  type ToolOutput,
  toolOutput,
} from "@codex/protocol";
import { allowsMore, sandboxWarning } from "@codex/sandboxing";
import {
  type CallOutcome,
  fitImages,
  type InnerCall,
  splitEdits,
  ToolError,
  type ToolItem,
  type ToolResult,
  truncateMiddle,
  withOwnName,
} from "@codex/tools";
import { capBytes } from "../context/budget.ts";
import { sendNestedInstructions } from "../prompt/nested-instructions.ts";
import { changePort, turnPort } from "../turn/turn-port.ts";
import type { ActiveTurn } from "../turn/active-turn.ts";
import { firstRefusal } from "../verdicts.ts";
import { CallQueue, type PreparedCall } from "./call-queue.ts";
import type { CallScope, ToolContext } from "./call-scope.ts";
import { unwrapped } from "./call-tool.ts";
import { ABORTED, authorize, confinementFor, type JudgedCall } from "./authorize.ts";
import { runWithOffers } from "./blocked-call.ts";
import { callBatch, findTool, judge } from "./judge.ts";
import { noteSeen } from "./note-seen.ts";
import { reportRefusal } from "./refusals.ts";

const NARROWED = "The user has narrowed the sandbox, so this call did not run. Make it again if it still fits.";
const MAX_REASON_LENGTH = 300;

type Output = ToolOutput["output"];

/** The diff of a refused edit may quote a file that nobody is meant to see. */
function withoutDiffs(item: ToolItem | undefined): ToolItem | undefined {
  return item?.type === "fileChange"
    ? { ...item, changes: item.changes.map((change) => ({ ...change, diff: "" })) }
    : item;
}

/** The text that the model gets for an error. Anything but a `ToolError` is our own bug, and is logged. */
function explain(error: unknown, { turn }: ToolContext): string {
  if (error instanceof ToolError) return error.message;
  turn.channel.logFault(error);
  return `The tool failed: ${errorMessage(error)}`;
}

/** Tells the user of a failed call that has no item to show it. */
function noteFailure(attempt: string, reason: string, { turn, secrets }: CallScope): void {
  // What follows the first sentence is advice for the model.
  const [sentence = ""] = secrets
    .maskSaved(reason)
    .trim()
    .split(/\n|(?<=\.) (?=[A-Z])/, 1);
  const cause = sentence.replace(/^(.+?): /, (lead, name: string) => (attempt.endsWith(` ${name}`) ? "" : lead));
  const message = cutToLength(`Could not ${attempt}: ${cause.replace(/:$/, ".")}`, MAX_REASON_LENGTH);
  turn.channel.notice({ level: "warning", message });
}

function endedEarly(item: ToolItem, status: "failed" | "declined", reason: string): ToolItem {
  if (item.type === "commandExecution") return { ...item, status, aggregatedOutput: reason };
  if (item.type === "mcpToolCall") return { ...item, status: "failed", error: { message: reason } };
  if (item.type === "dynamicToolCall")
    return { ...item, status: "failed", success: false, contentItems: [{ type: "inputText", text: reason }] };
  if (item.type === "collabAgentToolCall") return { ...item, status: "failed" };
  return item.type === "fileChange" ? { ...item, status } : item;
}

async function outputOf(
  call: ToolCall,
  { text: own, notes, images = [], value }: CallOutcome,
  { budget, secrets, guard }: CallScope,
): Promise<Output> {
  // Mask before truncating, which could leave half of a secret.
  const visible = await secrets.maskHiddenFiles(own, "arguments" in call ? call.arguments : call.input, guard);
  const masked = secrets.maskFresh(visible, isRecord(value) && "session_id" in value);
  const text = truncateMiddle(
    [masked, ...notes.map((note) => secrets.mask(note))].join("\n\n"),
    capBytes(budget, "toolResult"),
  );
  if (images.length === 0) return text;
  const parts = images.map((url): ContentPart => ({ type: "input_image", image_url: url }));
  return [{ type: "input_text", text }, ...(await fitImages(parts))];
}

function unfinished(status: "failed" | "declined", text: string): CallOutcome {
  return { status, text, notes: [] };
}

function withVerdicts({ text, images, value }: ToolResult, verdicts: Verdict[]): CallOutcome {
  const refusal = firstRefusal(verdicts);
  const notes = verdicts.flatMap(({ context }) => context ?? []);
  return refusal === undefined
    ? { status: "completed", text, images, value, notes }
    : { status: "declined", text: refusal, notes };
}

async function perform(call: JudgedCall, context: CallScope): Promise<CallOutcome> {
  const { turn, participants } = context;
  const { use, action } = call;
  const stop = (status: "failed" | "declined", reason: string): CallOutcome => {
    if (action.item) turn.completeItem(endedEarly(action.item, status, reason));
    else if (status === "failed") noteFailure(action.attempt ?? `use ${use.name}`, reason, context);
    return unfinished(status, reason);
  };

  turn.untestedEdits.noteCall(use);
  if (action.item) turn.startItem(action.item);
  const authorization = await authorize(call, context);
  if ("refusal" in authorization) {
    if (authorization.refusal !== ABORTED) reportRefusal(use, context);
    return stop("declined", authorization.refusal);
  }
  // The user may have narrowed the sandbox while a question was open.
  const present = await context.withPresentPermissions();
  if (present && allowsMore(context.guard.confinement, present.guard.confinement)) return stop("failed", NARROWED);
  if (action.access.kind === "command" && action.item?.type === "commandExecution")
    turn.recordCommandStart(action.item);
  const work = async (confinement: Confinement | null): Promise<ToolResult> => {
    if (action.access.kind === "write" && confinement)
      for (const path of action.access.paths) noteSettings(context.guard.place.codexHome, path);
    // File tools go by the patterns themselves.
    if (!["read", "write"].includes(action.access.kind)) context.guard.hideNewMatches();
    context.sandbox.denyNewFiles(context.guard.findDeniedWrites);
    const start = async (): Promise<ToolResult> => action.run(confinement);
    return confinement === context.guard.confinement ? start() : context.sandbox.withAgreedChanges(start);
  };
  const run = (confinement: Confinement | null, mayLose: boolean): Promise<ToolResult> =>
    onlyReads(action.access, confinement)
      ? work(confinement)
      : participants.changing(action.access, { ...changePort(context), confinement, mayLose }, () => work(confinement));

  try {
    context.secrets.noteCall(use);
    const result = await runWithOffers(call, authorization.confinement, run, context);
    context.secrets.noteCall(use);
    const item = result.item ?? action.item;
    if (item instanceof Promise) void item.then((finished) => turn.completeItem(finished));
    else if (item) turn.completeItem(item);
    context.diff.add(result.edits ?? []);
    turn.untestedEdits.noteEdits(result.edits ?? []);
    noteSeen(use, result, context);
    sendNestedInstructions(action.access, context);
    const port = { ...turnPort(context), confinement: context.guard.confinement, isHidden: context.guard.isHidden };
    const verdicts = await participants.each((each) => each.afterTool?.(use, result, port));
    return withVerdicts(result, verdicts);
  } catch (error) {
    return stop("failed", explain(error, context));
  }
}

/** Only a command needs the back end, so a turn without one does not pay for the probe. */
async function warnOfSandbox({ action, decision }: JudgedCall, context: CallScope): Promise<void> {
  if (action.access.kind !== "command") return;
  const warning = await sandboxWarning(confinementFor(decision, context), context.settings.cwd);
  if (warning) context.turn.channel.warnOnce(warning);
}

async function prepare(call: ToolCall, context: CallScope, batch: CallBatch): Promise<PreparedCall> {
  const { tools, signal, isInner } = context;
  const answer = (text: string): PreparedCall => ({
    concurrent: true,
    async run() {
      if (text !== ABORTED) noteFailure(`use ${call.name}`, text, context);
      return unfinished("failed", text);
    },
  });
  if (signal.aborted) return answer(ABORTED);
  const tool = await findTool(call, context);
  if (!tool) {
    const names = (isInner ? tools.shownNames : tools.offered.map(({ name }) => name)).join(", ");
    const called = call.type === "function_call" && call.namespace ? `${call.namespace}.${call.name}` : call.name;
    return answer(`There is no tool named ${called}. ${names ? `Use one of: ${names}.` : "Answer without tools."}`);
  }
  tools.loaded.add(tool.name);
  try {
    const judged = await judge(tool, call, context, batch);
    // While it waits for the probe, no later call may start ahead of it.
    await warnOfSandbox(judged, context);
    const { action, decision } = judged;
    const reads = action.access.kind !== "none" && onlyReads(action.access, confinementFor(decision, context));
    if (decision.verdict === "refuse") action.item = withoutDiffs(action.item);
    return { concurrent: decision.verdict !== "ask" && (tool.readOnly || reads), run: () => perform(judged, context) };
  } catch (error) {
    return answer(explain(error, context));
  }
}

/** A turn's inner calls share one queue, so that two callers do not edit a file at once. */
const innerQueues = new WeakMap<ActiveTurn, CallQueue>();

/** Each call is judged by the permissions that the thread has when the call starts. */
async function scopeOf(context: ToolContext, innerSignal?: AbortSignal): Promise<CallScope> {
  const { signal } = context.turn;
  return {
    ...((await context.withPresentPermissions()) ?? context),
    signal: innerSignal ? AbortSignal.any([signal, innerSignal]) : signal,
    isInner: innerSignal !== undefined,
    callTool: (call) => runInnerCall(call, context),
  };
}

/** For a call that the model did not make itself. */
export function runInnerCall({ callId, name, input, signal }: InnerCall, context: ToolContext): Promise<CallOutcome> {
  const named = { call_id: callId, name };
  const call: ToolCall =
    typeof input === "string"
      ? { type: "custom_tool_call", ...named, input }
      : { type: "function_call", ...named, arguments: JSON.stringify(input ?? {}) };
  const queue = innerQueues.get(context.turn) ?? new CallQueue();
  innerQueues.set(context.turn, queue);
  return queue
    .add(async () => {
      const scope = await scopeOf(context, signal);
      return prepare(call, scope, callBatch([call], scope));
    })
    .catch((error: unknown) => unfinished("failed", explain(error, context)));
}

/** The calls of real tools that the model's call stands for. From here on, nothing sees the name that it used. */
function realCalls(asked: ToolCall, { tools }: ToolContext): ToolCall[] {
  const names = [...tools.registry.names(), ...tools.replacements.map(({ name }) => name)];
  const call = withOwnName(unwrapped(withOwnName(asked, names)), names);
  const isBuiltIn = !(call.type === "function_call" && call.namespace) && !tools.registry.get(call.name)?.parameters;
  return isBuiltIn ? splitEdits(call) : [call];
}

/** Runs the parts of one call in order, as far as the first that fails. */
async function runParts(parts: ToolCall[], context: ToolContext, batch: CallBatch): Promise<CallOutcome> {
  let outcome = unfinished("failed", "");
  const notes: string[] = [];
  for (const [index, part] of parts.entries()) {
    outcome = await (await prepare(part, await scopeOf(context), batch)).run();
    notes.push(...outcome.notes);
    if (outcome.status === "completed") continue;
    const lead = `Edit ${index + 1} of ${parts.length} failed. Those before it were made, and those after it were not.`;
    return { ...outcome, notes, text: `${lead}\n${outcome.text}` };
  }
  return { ...outcome, notes };
}

/** Gives every call a result, in the order of the calls, even if the turn is interrupted. */
export async function runCalls(asked: ToolCall[], context: ToolContext): Promise<void> {
  const calls = asked.map((call) => ({ call, parts: realCalls(call, context) }));
  const batch = callBatch(
    calls.flatMap(({ parts }) => parts),
    await scopeOf(context),
  );
  let recorded = Promise.resolve();
  for (const { call, parts } of calls) {
    const scope = await scopeOf(context);
    // Only calls that change nothing can still be running, so this one is prepared against the files as they will be.
    const prepared: PreparedCall =
      parts.length > 1
        ? { concurrent: false, run: () => runParts(parts, context, batch) }
        : await prepare(parts[0] ?? call, scope, batch);
    if (!prepared.concurrent) await recorded;
    const startedAtMs = Date.now();
    const outcome = prepared.run().finally(() => context.turn.recordCallEnd(call.call_id, startedAtMs));
    recorded = recorded.then(
      async () => void context.history.add(toolOutput(call, await outputOf(call, await outcome, scope))),
    );
    if (!prepared.concurrent) await recorded;
  }
  await recorded;
}
