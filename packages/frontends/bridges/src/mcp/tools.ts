// The arguments and the result of the two tools.
import { type Infer, lazy, SandboxMode, type ThreadOptions } from "@codex/protocol";
import * as z from "zod";

const Prompt = lazy(() => z.string().regex(/\S/, "must not be empty"));

export const StartArguments = lazy(() =>
  z.strictObject({
    prompt: Prompt().describe("The task, with all that the agent needs to know."),
    cwd: z.string().optional().describe("The folder to work in. A relative path starts at the server's folder."),
    model: z.string().optional(),
    profile: z.string().optional().describe("A config profile."),
    sandbox: SandboxMode().optional().describe("What commands may do."),
    "approval-policy": z.enum(["untrusted", "on-failure", "on-request", "never"]).optional(),
    config: z.record(z.string(), z.unknown()).optional().describe("Config values by dotted key."),
    "base-instructions": z.string().optional().describe("Replaces the built-in instructions."),
    "developer-instructions": z.string().optional().describe("Is added to the instructions."),
  }),
);
export type StartArguments = Infer<typeof StartArguments>;

export const ReplyArguments = lazy(() =>
  z.strictObject({
    threadId: z.string().optional().describe("From the result of an earlier call."),
    conversationId: z.string().optional().describe("An older name for threadId."),
    prompt: Prompt().describe("The next message."),
  }),
);

export const Answer = lazy(() => z.object({ threadId: z.string(), content: z.string() }));

/** `defaults` come from the command line. */
export function chosenOptions(given: StartArguments, defaults: ThreadOptions): ThreadOptions {
  return {
    ...defaults,
    model: given.model ?? defaults.model,
    sandbox: given.sandbox ?? defaults.sandbox,
    approvalPolicy: given["approval-policy"] ?? defaults.approvalPolicy,
    config: given.profile === undefined ? given.config : { ...given.config, profile: given.profile },
    baseInstructions: given["base-instructions"],
    developerInstructions: given["developer-instructions"],
  };
}
