import { type ApprovalDecision, type Infer, lazy, textInput, type UserInput } from "@codex/protocol";
import * as z from "zod";

const InputItem = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("image"), image_url: z.string() }),
    z.object({ type: z.literal("local_image"), path: z.string() }),
  ]),
);

const Decision = lazy(() => z.enum(["approved", "approved_for_session", "denied", "abort"]));

export const DECISIONS: Record<Infer<typeof Decision>, ApprovalDecision> = {
  approved: "accept",
  approved_for_session: "acceptForSession",
  denied: "decline",
  abort: "cancel",
};

export const Submission = lazy(() =>
  z.object({
    id: z.string(),
    op: z.discriminatedUnion("type", [
      z.object({ type: z.literal("user_input"), items: z.array(InputItem()).min(1) }),
      z.object({ type: z.enum(["exec_approval", "patch_approval"]), id: z.string(), decision: Decision() }),
      z.object({ type: z.enum(["interrupt", "compact", "shutdown"]) }),
    ]),
  }),
);
export type Submission = Infer<typeof Submission>;

export function userInput(item: Infer<typeof InputItem>): UserInput {
  if (item.type === "text") return textInput(item.text);
  return item.type === "image" ? { type: "image", url: item.image_url } : { type: "localImage", path: item.path };
}
