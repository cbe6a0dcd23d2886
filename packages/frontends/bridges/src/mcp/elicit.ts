import { titleLine, visibleText } from "@codex/ui-model";
import type { ElicitRequestFormParams } from "@modelcontextprotocol/server";
import type { Approval } from "../approvals.ts";

/** The SDK would give a person one minute. */
export const ANSWER_TIMEOUT_MS = 24 * 60 * 60 * 1000;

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

/** A form with no fields: accepting it is the approval. */
export function approvalForm(approval: Approval): ElicitRequestFormParams {
  return { message: question(approval), requestedSchema: { type: "object", properties: {} } };
}
