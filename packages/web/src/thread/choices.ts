import type { AskForApproval } from "@codex/protocol";
import { request } from "../connection/connection.ts";

/** What the user can choose beside the composer. */
export interface Choices {
  model?: string;
  /** With it, `model` is taken as it is. */
  modelProvider?: string;
  effort?: string;
  permissions?: string;
  approvalPolicy?: AskForApproval;
  mode?: "plan" | "default";
}

/** `currentModel` is needed because a mode names its model. */
export async function applyChoices(threadId: string, currentModel: string, { mode, ...rest }: Choices): Promise<void> {
  if (mode !== undefined) {
    const collaborationMode = { mode, settings: { model: currentModel } };
    await request("thread/settings/update", { threadId, collaborationMode });
  }
  if (Object.keys(rest).length > 0) await request("thread/settings/update", { threadId, ...rest });
}
