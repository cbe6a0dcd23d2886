import type { ApprovalDecision } from "@codex/protocol";
import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import type { Approval } from "../approvals.ts";
import { ANSWER_TIMEOUT_MS, approvalForm } from "./elicit.ts";

/** The client, as one call of a tool sees it. */
export interface Caller {
  /** Aborts when the call is cancelled. */
  signal: AbortSignal;
  report(message: string): void;
  /** Asks the client's user. A client that cannot ask declines. */
  approve(approval: Approval): Promise<ApprovalDecision>;
  /** Ends the call if the client has no request open for it, and says whether it did. */
  abandon(): boolean;
}

export function progressReporter({ mcpReq }: ServerContext): Caller["report"] {
  const progressToken = mcpReq._meta?.progressToken;
  let progress = 0;
  return (message) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}

/** Up to revision 2025-11-25 a call is one request, and the server asks with a request of its own. */
export function olderCaller({ server }: McpServer, context: ServerContext): Caller {
  return {
    signal: context.mcpReq.signal,
    report: progressReporter(context),
    abandon: () => false,
    async approve(approval) {
      if (!server.getClientCapabilities()?.elicitation?.form) return "decline";
      const options = { signal: approval.withdrawn, timeout: ANSWER_TIMEOUT_MS };
      const { action } = await server.elicitInput(approvalForm(approval), options);
      return action === "accept" ? "accept" : "decline";
    },
  };
}
