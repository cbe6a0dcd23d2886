import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { modeOverride } from "@codex/ui-model";
import { request } from "../connection/connection.ts";

/** What the user can choose beside the composer. */
export const Choices = lazy(() =>
  z.object({
    model: z.string().optional(),
    modelProvider: z.string().optional().describe("With it, `model` is taken as it is."),
    effort: z.string().optional(),
    permissions: z.string().optional().describe("A preset's id. Browsers have stored it under this name."),
    mode: z.enum(["plan", "default"]).optional(),
  }),
);
export type Choices = Infer<typeof Choices>;

/** `currentModel` is needed because a mode names its model. */
export async function applyChoices(
  threadId: string,
  currentModel: string,
  { mode, permissions, ...model }: Choices,
): Promise<void> {
  const modeChange = mode && modeOverride(mode, model.model ?? currentModel);
  await request("thread/settings/update", { threadId, ...model, ...modeChange, permissionPreset: permissions });
}
