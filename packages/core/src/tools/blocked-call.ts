// What follows when the sandbox has kept a command from something: an offer to the user, or a line for the model.
import type { PathGrant } from "@codex/policy";
import { type Confinement, isRecord } from "@codex/protocol";
import type { ToolResult } from "@codex/tools";
import { joinGrants } from "../policy/grants.ts";
import { authorize, type JudgedCall } from "./authorize.ts";
import { blockedNote } from "./blocked-note.ts";
import type { CallScope } from "./call-scope.ts";
import { describeGrant, grantFor, isEmpty } from "./least-grant.ts";
import { reportRefusal } from "./refusals.ts";

const MAX_OFFERS = 3;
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

/** Runs a call. If a command fails on a refused write, the user is offered that folder, and it runs again. */
export async function runWithOffers(
  call: JudgedCall,
  first: Confinement | null,
  run: (confinement: Confinement | null) => Promise<ToolResult>,
  context: CallScope,
): Promise<ToolResult> {
  const { access } = call.action;
  let granted = (call.decision.verdict === "ask" && call.decision.grant) || { read: [], write: [] };
  let confinement = first;
  for (let offers = 0; ; offers++) {
    const result = await run(confinement);
    if (!result.blocked?.length || !confinement) return offers > 0 ? withLine(result, RAN_AGAIN) : result;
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
    if ("refusal" in authorization) {
      reportRefusal(call.use, context, result.blocked);
      return withLine(result, blockedNote(result.blocked, confinement, context, "declined"));
    }
    ({ confinement } = authorization);
  }
}
