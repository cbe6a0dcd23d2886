import type { AppServerClient } from "@codex/app-server-client";
import { type ApprovalView, commandApprovalView, fileApprovalView } from "@codex/ui-model";
import { ApprovalDecision, type CommandApprovalDecision, type ItemOf, type ServerParams } from "@codex/protocol";

export interface Approval {
  threadId: string;
  item: ItemOf<"commandExecution" | "fileChange">;
  reason: string | null;
  view: ApprovalView<CommandApprovalDecision>;
  /** Aborts when the answer is no longer wanted. */
  withdrawn: AbortSignal;
}

/** A tool that is no command is asked about as if it were one. */
function asCommand({
  itemId: id,
  command,
  cwd,
}: ServerParams<"item/commandExecution/requestApproval">): Approval["item"] {
  const unfinished = { processId: null, aggregatedOutput: null, exitCode: null, durationMs: null };
  return {
    type: "commandExecution",
    id,
    command,
    cwd,
    source: "agent",
    status: "inProgress",
    commandActions: [],
    ...unfinished,
  };
}

/** Puts both kinds of approval to `decide`, each with the item that it is about. If that throws, the action is declined. */
export function onApproval(
  client: AppServerClient,
  decide: (approval: Approval) => Promise<CommandApprovalDecision>,
): void {
  // A provider's call ids need not differ between threads.
  const keyOf = (threadId: string, itemId: string): string => `${threadId} ${itemId}`;
  const openItems = new Map<string, Approval["item"]>();
  client.onNotification(({ method, params }) => {
    if (method === "item/completed") openItems.delete(keyOf(params.threadId, params.item.id));
    if (method !== "item/started") return;
    const { threadId, item } = params;
    if (item.type === "commandExecution" || item.type === "fileChange") openItems.set(keyOf(threadId, item.id), item);
  });
  client.respondTo("item/commandExecution/requestApproval", async (params, withdrawn) => {
    const { threadId, itemId, reason } = params;
    const item = openItems.get(keyOf(threadId, itemId)) ?? asCommand(params);
    return { decision: await decide({ threadId, item, reason, view: commandApprovalView(params), withdrawn }) };
  });
  client.respondTo("item/fileChange/requestApproval", async (params, withdrawn) => {
    const { threadId, itemId, reason } = params;
    const item = openItems.get(keyOf(threadId, itemId));
    const decision = item && (await decide({ threadId, item, reason, view: fileApprovalView(params), withdrawn }));
    return { decision: ApprovalDecision().safeParse(decision).data ?? "decline" };
  });
}
