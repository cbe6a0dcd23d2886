// Finds a call's tool, prepares the call, and gets the decision of the extensions and the policy.
import type { CallBatch, ToolUse } from "@codex/extension";
import { type ToolRule, withCaution, withToolRules } from "@codex/policy";
import type { ToolCall } from "@codex/protocol";
import { type CallContext, parseArguments, type Tool } from "@codex/tools";
import { readingTest } from "../policy/other-rules.ts";
import { changePort, turnPort } from "../turn/turn-port.ts";
import { addVerdictContext, firstRefusal } from "../verdicts.ts";
import type { CallScope } from "./call-scope.ts";
import type { JudgedCall } from "./authorize.ts";
import { flatName } from "./client-tools.ts";
import { decideLeastGrant } from "./least-grant.ts";

function callContext(
  callId: string,
  context: CallScope,
  visibility: JudgedCall["visibility"] = context.guard,
): CallContext {
  const { turn, settings, guard, signal, callTool, secrets } = context;
  const { ref } = turn;
  return {
    callId,
    cwd: settings.cwd,
    signal,
    callTool,
    isHidden: (path) => visibility.isHidden(path),
    unmask: (name, path, before) => secrets.unmasking(name, path, before),
    checkOverwrite: (overwrite) => context.history.seenFiles.check(overwrite),
    codexHome: guard.place.codexHome,
    confinement: guard.confinement,
    report: {
      output: (delta) => turn.notify("item/commandExecution/outputDelta", { ...ref, itemId: callId, delta }),
      terminalInput: (itemId, processId, stdin) =>
        turn.notify("item/commandExecution/terminalInteraction", { ...ref, itemId, processId, stdin }),
      plan: (explanation, plan) => turn.notify("turn/plan/updated", { ...ref, explanation, plan }),
    },
  };
}

export async function findTool(call: ToolCall, context: CallScope): Promise<Tool | undefined> {
  const { tools, participants } = context;
  const namespace = call.type === "function_call" ? call.namespace : null;
  const name = flatName(namespace, call.name);
  // Models put our tools in a namespace such as `functions`. But a server's `write_file` is not ours.
  const ownName = namespace?.startsWith("mcp__") ? name : call.name;
  const replacement = tools.replacements.find(
    (tool) => tool.name === name || (tool.name === ownName && !tools.registry.get(name)),
  );
  if (replacement && !context.isInner) return replacement;
  if (!tools.registry.get(name)) await participants.each((each) => each.awaitTool?.(name, turnPort(context)));
  return tools.registry.get(name) ?? tools.registry.get(ownName);
}

/** Prepares the call, lets extensions refuse or change it, and asks the policy. */
export async function judge(tool: Tool, call: ToolCall, context: CallScope, batch: CallBatch): Promise<JudgedCall> {
  const { participants, history } = context;
  const visibility = { isHidden: context.guard.isHidden };
  const prepareInput = async (input: unknown): Promise<Omit<JudgedCall, "decision">> => {
    const action = await tool.prepare(input, callContext(call.call_id, context, visibility));
    return { action, visibility, use: { callId: call.call_id, name: tool.name, input, access: action.access } };
  };
  const asked = await prepareInput(parseArguments(tool, call));
  const refusal = context.secrets.refusalOf(asked.use);
  if (refusal !== undefined) return { ...asked, decision: { verdict: "refuse", reason: refusal } };
  const verdicts = await participants.each(
    (each) => each.beforeTool?.(asked.use, changePort(context), batch),
    (verdict) => verdict.refusal !== undefined,
  );
  addVerdictContext(verdicts, history);
  const reason = firstRefusal(verdicts);
  if (reason !== undefined) return { ...asked, decision: { verdict: "refuse", reason } };
  const input = verdicts.findLast((verdict) => verdict.input !== undefined)?.input;
  const final =
    input === undefined
      ? asked
      : await prepareInput(parseArguments(tool, { ...call, type: "function_call", arguments: JSON.stringify(input) }));
  const { access } = final.action;
  const { guard, settings } = context;
  const policyContext = { ...guard, approvalPolicy: settings.approvalPolicy };
  const fromExtensions = verdicts.flatMap(({ rule }): ToolRule[] =>
    rule ? [{ ...rule, kind: "tool", name: "*" }] : [],
  );
  const rules = [...guard.toolRules, ...fromExtensions];
  const decision = withToolRules(decideLeastGrant(access, context), final.use, rules, policyContext);
  // A search of a folder passes over the files that a rule would ask about.
  const asksFirst = readingTest(rules, "ask");
  if (access.kind === "read" && !access.paths.some(asksFirst))
    visibility.isHidden = (path) => guard.isHidden(path) || asksFirst(path);
  const caution = verdicts.find((verdict) => verdict.caution)?.caution;
  return { ...final, decision: caution ? withCaution(decision, caution, access, policyContext) : decision };
}

/** What a call would do, as far as is known. A call that cannot be prepared yet may depend on an earlier one. */
async function plannedUse(call: ToolCall, context: CallScope): Promise<ToolUse> {
  const asWritten = {
    callId: call.call_id,
    name: call.name,
    input: call.type === "function_call" ? call.arguments : call.input,
  };
  try {
    const tool = await findTool(call, context);
    if (!tool) return { ...asWritten, access: { kind: "none" } };
    const input = parseArguments(tool, call);
    const { access } = await tool.prepare(input, callContext(call.call_id, context));
    return { ...asWritten, input, access };
  } catch {
    return { ...asWritten, access: { kind: "opaque" } };
  }
}

export function callBatch(calls: ToolCall[], context: CallScope): CallBatch {
  return () => Promise.all(calls.map((call) => plannedUse(call, context)));
}
