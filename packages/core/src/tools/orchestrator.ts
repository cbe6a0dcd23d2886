// The one road for every tool call: validate, decide, ask, run, report.
import { decide, type Decision, onlyReads } from "@codex/policy";
import { type ContentPart, errorMessage, type ToolCall, type ToolOutput, toolOutput } from "@codex/protocol";
import { sandboxWarning } from "@codex/sandboxing";
import {
  type Action,
  type CallContext,
  parseArguments,
  ToolError,
  type ToolItem,
  type ToolResult,
  truncateMiddle,
} from "@codex/tools";
import { capBytes } from "../context/budget.ts";
import type { TurnContext } from "../turn/context.ts";
import { flatName } from "./client-tools.ts";

const ABORTED = "aborted: the user interrupted the turn before this call ran.";
const DECLINED = "The user declined this, so it did not run. Do not try it another way; go on without it or ask them.";

type Output = ToolOutput["output"];

interface PreparedCall {
  /** True if it changes nothing and needs no approval, so that it may run beside others like it. */
  concurrent: boolean;
  /** Never rejects. */
  run(): Promise<Output>;
}

function callContext(callId: string, { turn, settings }: TurnContext): CallContext {
  const { ref } = turn;
  return {
    callId,
    cwd: settings.cwd,
    signal: turn.signal,
    report: {
      output: (delta) => turn.notify("item/commandExecution/outputDelta", { ...ref, itemId: callId, delta }),
      terminalInput: (itemId, processId, stdin) =>
        turn.notify("item/commandExecution/terminalInteraction", { ...ref, itemId, processId, stdin }),
      plan: (explanation, plan) => turn.notify("turn/plan/updated", { ...ref, explanation, plan }),
    },
  };
}

/** The diff of a refused edit may quote a file that nobody is meant to see. */
function withoutDiffs(item: ToolItem | undefined): ToolItem | undefined {
  return item?.type === "fileChange"
    ? { ...item, changes: item.changes.map((change) => ({ ...change, diff: "" })) }
    : item;
}

/** What the model is told of an error. One that is not its own to put right is a fault of ours, and is logged. */
function explain(error: unknown, { turn }: TurnContext): string {
  if (error instanceof ToolError) return error.message;
  turn.channel.logFault(error);
  return `The tool failed: ${errorMessage(error)}`;
}

function endedEarly(item: ToolItem, status: "failed" | "declined", reason: string): ToolItem {
  if (item.type === "commandExecution") return { ...item, status, aggregatedOutput: reason };
  if (item.type === "dynamicToolCall") return { ...item, status: "failed", success: false };
  return item.type === "fileChange" ? { ...item, status } : item;
}

function outputOf({ text: whole, images = [] }: ToolResult, { budget }: TurnContext): Output {
  const text = truncateMiddle(whole, capBytes(budget, "toolResult"));
  if (images.length === 0) return text;
  const parts = images.map((url): ContentPart => ({ type: "input_image", image_url: url }));
  return [{ type: "input_text", text }, ...parts];
}

async function perform(action: Action, decision: Decision, context: TurnContext): Promise<Output> {
  const { turn, approvals, confinement } = context;
  const stop = (status: "failed" | "declined", reason: string): string => {
    if (action.item) turn.completeItem(endedEarly(action.item, status, reason));
    return reason;
  };

  // Only a command needs the back end, so a turn without one does not pay for the probe.
  const warning = action.item?.type === "commandExecution" && sandboxWarning(confinement, context.settings.cwd);
  if (warning) turn.channel.warnOnce(warning);
  if (action.item) turn.startItem(action.item);
  if (decision.verdict === "refuse") return stop("declined", decision.reason);
  const approved = decision.verdict === "allow" || (await approvals.approve(action, decision, turn));
  if (turn.signal.aborted) return stop("declined", ABORTED);
  if (!approved) return stop("declined", DECLINED);

  try {
    const result = await action.run(decision.verdict === "ask" && decision.escalated ? null : confinement);
    const item = result.item ?? action.item;
    if (item instanceof Promise) void item.then((finished) => turn.completeItem(finished));
    else if (item) turn.completeItem(item);
    context.diff.add(result.edits ?? []);
    return outputOf(result, context);
  } catch (error) {
    return stop("failed", explain(error, context));
  }
}

async function prepare(call: ToolCall, context: TurnContext): Promise<PreparedCall> {
  const { tools, settings, confinement, turn } = context;
  const answer = (text: string): PreparedCall => ({ concurrent: true, run: () => Promise.resolve(text) });
  if (turn.signal.aborted) return answer(ABORTED);
  const tool =
    tools.registry.get(flatName(call.type === "function_call" ? call.namespace : null, call.name)) ??
    tools.registry.get(call.name);
  if (!tool) {
    const names = tools.offered.map(({ name }) => name).join(", ");
    return answer(`There is no tool named ${call.name}. ${names ? `Use one of: ${names}.` : "Answer without tools."}`);
  }
  tools.loaded.add(tool.name);
  try {
    const action = await tool.prepare(parseArguments(tool, call), callContext(call.call_id, context));
    const bounds = { approvalPolicy: settings.approvalPolicy, confinement };
    const decision = decide(action.access, bounds);
    if (decision.verdict === "refuse") action.item = withoutDiffs(action.item);
    return {
      concurrent: decision.verdict !== "ask" && (tool.readOnly || onlyReads(action.access, bounds)),
      run: () => perform(action, decision, context),
    };
  } catch (error) {
    return answer(explain(error, context));
  }
}

/** Gives every call a result, in the order of the calls, even if the turn is interrupted. */
export async function runCalls(calls: ToolCall[], context: TurnContext): Promise<void> {
  let recorded = Promise.resolve();
  for (const call of calls) {
    // Only calls that change nothing can still be running, so this one is prepared against the files as they will be.
    const prepared = await prepare(call, context);
    if (!prepared.concurrent) await recorded;
    const output = prepared.run();
    recorded = recorded.then(async () => context.history.add(toolOutput(call, await output)));
    if (!prepared.concurrent) await recorded;
  }
  await recorded;
}
