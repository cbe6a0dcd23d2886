import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";
import { ActivePermissionProfile, AskForApproval, SandboxPolicy } from "./policy.ts";

export const Personality = lazy(() => z.enum(["none", "friendly", "pragmatic"]));
export type Personality = Infer<typeof Personality>;

export const ReasoningSummary = lazy(() => z.enum(["auto", "concise", "detailed", "none"]));
export type ReasoningSummary = Infer<typeof ReasoningSummary>;

export const CollaborationMode = lazy(() =>
  z.object({
    mode: z.enum(["plan", "default"]).describe("In `plan` the model can only read, and ends with a plan."),
    settings: z.object({
      model: z.string(),
      reasoning_effort: z.string().nullish(),
      developer_instructions: z.string().nullish().describe("Replaces the mode's own instructions."),
    }),
  }),
);
export type CollaborationMode = Infer<typeof CollaborationMode>;

/** What the next turn of a thread will run with. */
export const ThreadSettingsView = lazy(() =>
  z.object({
    cwd: z.string(),
    approvalPolicy: AskForApproval(),
    approvalsReviewer: z.literal("user"),
    sandboxPolicy: SandboxPolicy(),
    activePermissionProfile: ActivePermissionProfile().nullish(),
    model: z.string(),
    modelProvider: z.string(),
    serviceTier: z.string().nullable(),
    effort: z.string().nullable(),
    summary: ReasoningSummary().nullable(),
    collaborationMode: CollaborationMode(),
    personality: Personality().nullable(),
  }),
);
export type ThreadSettingsView = Infer<typeof ThreadSettingsView>;
