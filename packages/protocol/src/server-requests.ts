import * as z from "zod";
import { CommandAction } from "./items.ts";
import { type Infer, lazy } from "./lazy.ts";
import { ItemRef, type MethodSpec } from "./methods/spec.ts";
import { ApprovalDecision } from "./policy.ts";

const ApprovalRequest = lazy(() => ItemRef().extend({ startedAtMs: z.number(), reason: z.string().nullable() }));
const ApprovalAnswer = lazy(() => z.object({ decision: ApprovalDecision() }));

/** Every request that the server makes of a client. */
export const serverRequests = {
  "item/commandExecution/requestApproval": {
    summary: "May this command run?",
    params: lazy(() =>
      ApprovalRequest().extend({ command: z.string(), cwd: z.string(), commandActions: z.array(CommandAction()) }),
    ),
    result: ApprovalAnswer,
  },
  "item/fileChange/requestApproval": {
    summary: "May the changes in this item be made?",
    params: ApprovalRequest,
    result: ApprovalAnswer,
  },
} satisfies Record<string, MethodSpec>;

export type ServerMethod = keyof typeof serverRequests;
export type ServerParams<M extends ServerMethod> = Infer<(typeof serverRequests)[M]["params"]>;
export type ServerResult<M extends ServerMethod> = Infer<(typeof serverRequests)[M]["result"]>;
