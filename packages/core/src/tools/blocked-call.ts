// What follows when the sandbox has kept a command from something: an offer to the user, or a line for the model.
import { type Decision, type PathGrant, withCaution } from "@codex/policy";
import { type Confinement, firstFew, isRecord } from "@codex/protocol";
import type { Blocked, ToolResult } from "@codex/tools";
import { joinGrants } from "../policy/grants.ts";
import { authorize, type JudgedCall } from "./authorize.ts";
import { blockedNote } from "./blocked-note.ts";
import type { CallScope } from "./call-scope.ts";
import { describeGrant, grantFor, isEmpty } from "./least-grant.ts";
import { reportRefusal } from "./refusals.ts";

const MAX_OFFERS = 3;
const MAX_NAMED = 5;
const RAN_AGAIN = "The user allowed what the sandbox had refused, so the command was run again.";

function refusedPaths({ blocked = [] }: ToolResult): PathGrant {
  const paths = (kind: string): string[] =>
    blocked.flatMap((each) => (each.kind === kind && "path" in each && each.path) || []);
  return { read: paths("hidden"), write: paths("write") };
}

function hasFailed({ item }: ToolResult): boolean {
  return item !== undefined && "status" in item && item.status === "failed";
}

/** Puts `line` before the command's output. A script that made the call finds it in the result's value. */
function withLine(result: ToolResult, line: string): ToolResult {
  const text = result.text.replace(/^Output:$/m, (heading) => `${line}\n${heading}`);
  return { ...result, text, value: isRecord(result.value) ? { ...result.value, sandbox: line } : result.value };
}

/** The question for a command that has ended, and was kept from files that undo cannot bring back. Null if there is none to ask. */
function lossQuestion({ action }: JudgedCall, result: ToolResult, context: CallScope): Decision | null {
  const paths = (result.blocked ?? []).flatMap((each) => (each.kind === "unkept" ? each.path : []));
  const hasEnded = action.access.kind === "command" && !(result.item instanceof Promise);
  if (paths.length === 0 || !hasEnded || context.signal.aborted) return null;
  const caution = `The command was kept from changing ${firstFew(paths, MAX_NAMED)}, which undo could not bring back. It will run again from its start. Allowing this lets it destroy whatever undo cannot keep.`;
  const policy = { confinement: context.guard.confinement, approvalPolicy: context.settings.approvalPolicy };
  const decision = withCaution({ verdict: "allow", escalated: false, reason: "" }, caution, action.access, policy);
  return decision.verdict === "ask" ? decision : null;
}

/**
 * Runs a call. If a command fails on a refused write, the user is offered that folder, and it runs again. So it does if the
 * user agrees to lose what undo cannot keep.
 */
export async function runWithOffers(
  call: JudgedCall,
  first: Confinement | null,
  run: (confinement: Confinement | null, mayLose: boolean) => Promise<ToolResult>,
  context: CallScope,
): Promise<ToolResult> {
  const { access } = call.action;
  let granted = (call.decision.verdict === "ask" && call.decision.grant) || { read: [], write: [] };
  let confinement = first;
  let mayLose = false;
  const declined = (result: ToolResult, blocked: Blocked[], used: Confinement): ToolResult => {
    reportRefusal(call.use, context, blocked);
    return withLine(result, blockedNote(blocked, used, context, "declined"));
  };
  for (let offers = 0; ; offers++) {
    const result = await run(confinement, mayLose);
    if (!result.blocked?.length || !confinement) return offers > 0 ? withLine(result, RAN_AGAIN) : result;
    const decision = mayLose ? null : lossQuestion(call, result, context);
    if (decision) {
      if ("refusal" in (await authorize({ ...call, decision }, context)))
        return declined(result, result.blocked, confinement);
      mayLose = true;
      continue;
    }
    const refused = refusedPaths(result);
    // Under read-only the user has said that they want no writes, and credentials are for the model to ask for.
    const mayOffer = access.kind === "command" && hasFailed(result) && confinement.writable.length > 0;
    const added =
      mayOffer && offers < MAX_OFFERS && !context.signal.aborted && grantFor({ ...refused, read: [] }, context);
    if (!added || added.write.every((folder) => granted.write.includes(folder))) {
      if (access.kind === "command" && !isEmpty(refused))
        context.approvals.noteRefusal(access, joinGrants([granted, refused]));
      // Many programs look for updates, and do their job without the answer.
      if (hasFailed(result) || result.blocked.some(({ kind }) => kind !== "host"))
        reportRefusal(call.use, context, result.blocked);
      return withLine(result, blockedNote(result.blocked, confinement, context));
    }
    granted = joinGrants([granted, added]);
    const reason = `The command failed, since the sandbox refused to write ${refused.write[0]}. It will run again from its start. ${describeGrant(granted)}`;
    const authorization = await authorize(
      { ...call, decision: { verdict: "ask", escalated: true, grant: granted, reason } },
      context,
    );
    if ("refusal" in authorization) return declined(result, result.blocked, confinement);
    ({ confinement } = authorization);
  }
}
