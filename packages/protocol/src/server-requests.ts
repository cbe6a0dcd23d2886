import * as z from "zod";
import { DynamicToolContent, Question } from "./client-tools.ts";
import { CommandAction } from "./items.ts";
import { type Infer, lazy } from "./lazy.ts";
import { mcpServerRequests } from "./methods/mcp.ts";
import { ItemRef, type MethodSpec, TurnRef } from "./methods/spec.ts";
import { ApprovalDecision, CommandApprovalDecision, NetworkPolicyAmendment, SandboxDecision } from "./policy.ts";

const ApprovalRequest = lazy(() => ItemRef().extend({ startedAtMs: z.number(), reason: z.string().nullable() }));
const ApprovalAnswer = lazy(() => z.object({ decision: ApprovalDecision() }));

/** Every request that the server makes of a client. */
export const serverRequests = {
  "item/commandExecution/requestApproval": {
    summary: "May this command run, or go on with more than the sandbox gives it?",
    params: lazy(() =>
      ApprovalRequest().extend({
        command: z.string(),
        cwd: z.string(),
        commandActions: z.array(CommandAction()),
        proposedExecpolicyAmendment: z
          .array(z.string())
          .nullish()
          .describe("Leading words that the user may save as a rule."),
        approvalId: z.string().nullish().describe("Set where one item can lead to several requests."),
        networkApprovalContext: z
          .object({ host: z.string(), protocol: z.enum(["http", "https"]) })
          .nullish()
          .describe("The command is running, and waits to reach this host."),
        proposedNetworkPolicyAmendments: z
          .array(NetworkPolicyAmendment())
          .nullish()
          .describe("What the user may save for the project."),
        additionalPermissions: z
          .object({ fileSystem: z.object({ read: z.array(z.string()), write: z.array(z.string()) }) })
          .nullish()
          .describe("An approval adds these paths to the sandbox, for the call or for the thread."),
        leavesSandbox: z.boolean().nullish().describe("An approval runs the command with no sandbox."),
        sandboxDecisions: z.array(SandboxDecision()).nullish().describe("More decisions that the client may offer."),
      }),
    ),
    result: lazy(() => z.object({ decision: CommandApprovalDecision() })),
  },
  "item/fileChange/requestApproval": {
    summary: "May the changes in this item be made?",
    params: lazy(() =>
      ApprovalRequest().extend({
        grantRoot: z.string().nullish().describe("The folder that `acceptForSession` makes writable."),
      }),
    ),
    result: ApprovalAnswer,
  },
  "item/tool/requestUserInput": {
    summary: "The model has questions for the user.",
    params: lazy(() => ItemRef().extend({ questions: z.array(Question()), isBlocking: z.boolean() })),
    result: lazy(() => z.object({ answers: z.record(z.string(), z.object({ answers: z.array(z.string()) })) })),
  },
  "item/tool/review": {
    summary: "May this call go on to the policy? It is asked only with `features.client_reviews_calls`.",
    extension: true,
    params: lazy(() => TurnRef().extend({ callId: z.string(), tool: z.string(), arguments: z.unknown() })),
    result: lazy(() => z.object({ refusal: z.string().nullable() })),
  },
  "item/tool/call": {
    summary: "The model called one of the client's dynamic tools.",
    params: lazy(() =>
      TurnRef().extend({
        callId: z.string(),
        namespace: z.string().nullable(),
        tool: z.string(),
        arguments: z.unknown(),
      }),
    ),
    result: lazy(() => z.object({ contentItems: z.array(DynamicToolContent()), success: z.boolean() })),
  },
  ...mcpServerRequests,
} satisfies Record<string, MethodSpec>;

export type ServerMethod = keyof typeof serverRequests;
export type ServerParams<M extends ServerMethod> = Infer<(typeof serverRequests)[M]["params"]>;
export type ServerResult<M extends ServerMethod> = Infer<(typeof serverRequests)[M]["result"]>;

/** The item that cannot begin until a request is answered. A command that asks about a host is running already. */
export function heldItemId(params: ServerParams<ServerMethod>): string | null {
  if ("networkApprovalContext" in params && params.networkApprovalContext) return null;
  return "itemId" in params ? params.itemId : null;
}
