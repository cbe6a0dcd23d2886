// Puts the server's questions to the program's callbacks.
import type { AppServerClient } from "@codex/app-server-client";
import { scriptOf } from "@codex/ui-model";
import { errorMessage, isRecord } from "@codex/protocol";
import type { ApprovalRequest } from "./api.ts";
import type { SdkThread } from "./thread.ts";

export function respond(client: AppServerClient, threads: Map<string, SdkThread>): void {
  const approve = async (threadId: string, request: ApprovalRequest): Promise<{ decision: "accept" | "decline" }> => ({
    decision: (await threads.get(threadId)?.options.onApproval?.(request)) === true ? "accept" : "decline",
  });

  client.respondTo("item/commandExecution/requestApproval", ({ threadId, command, cwd, reason }) =>
    approve(threadId, { kind: "command", command: scriptOf({ command }), cwd, reason }),
  );

  client.respondTo("item/fileChange/requestApproval", ({ threadId, itemId, reason }) => {
    const item = threads.get(threadId)?.openItems.get(itemId);
    return approve(threadId, { kind: "fileChange", changes: item?.type === "fileChange" ? item.changes : [], reason });
  });

  client.respondTo("item/tool/review", async ({ threadId, callId: id, tool: name, arguments: input }) => {
    try {
      return { refusal: (await threads.get(threadId)?.options.onToolCall?.({ id, name, input }))?.reject ?? null };
    } catch (error) {
      return { refusal: errorMessage(error) };
    }
  });

  client.respondTo("item/tool/call", async ({ threadId, tool: name, arguments: input }, signal) => {
    try {
      const tool = threads.get(threadId)?.options.tools?.find((each) => each.name === name);
      if (!tool) throw new Error(`The program has no tool ${name} any more.`);
      const output: unknown = await tool.run(isRecord(input) ? input : {}, { signal });
      const text = typeof output === "string" ? output : (JSON.stringify(output) ?? "Done.");
      return { success: true, contentItems: [{ type: "inputText", text }] };
    } catch (error) {
      return { success: false, contentItems: [{ type: "inputText", text: errorMessage(error) }] };
    }
  });
}
