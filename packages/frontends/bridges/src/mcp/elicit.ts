import { titleLine, visibleText } from "@codex/ui-model";
import type { ApprovalDecision } from "@codex/protocol";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { Approval } from "../approvals.ts";

/** The SDK would give a person one minute. */
const TIMEOUT_MS = 24 * 60 * 60 * 1000;

function question({ item, reason, view }: Approval): string {
  const parts =
    item.type === "commandExecution"
      ? [view.title, item.command, `In ${item.cwd}`]
      : [view.title, titleLine(item), ...item.changes.map(({ diff }) => diff)];
  return visibleText(
    [...parts, reason, view.choices.some(({ decision }) => decision === "acceptWithoutSandbox") ? null : view.warning]
      .filter(Boolean)
      .join("\n\n"),
  );
}

/** Asks the client's user. A client that cannot ask declines. */
export async function elicitApproval({ server }: McpServer, approval: Approval): Promise<ApprovalDecision> {
  if (!server.getClientCapabilities()?.elicitation?.form) return "decline";
  // The SDK tells the client of an abort even after the answer, and every approval is withdrawn once it is answered.
  const unanswered = new AbortController();
  const withdraw = (): void => unanswered.abort();
  approval.withdrawn.addEventListener("abort", withdraw);
  try {
    const { action } = await server.elicitInput(
      { message: question(approval), requestedSchema: { type: "object", properties: {} } },
      { signal: unanswered.signal, timeout: TIMEOUT_MS },
    );
    return action === "accept" ? "accept" : "decline";
  } finally {
    approval.withdrawn.removeEventListener("abort", withdraw);
  }
}
