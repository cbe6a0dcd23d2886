import * as z from "zod";
import { UserInput } from "../input.ts";
import { type Infer, lazy } from "../lazy.ts";
import { AskForApproval, SandboxPolicy } from "../policy.ts";
import { Turn } from "../thread.ts";
import { Empty, JsonObject, type MethodSpec, ThreadRef, TurnRef } from "./spec.ts";

/** Settings that a turn may change. They stay for later turns. */
export const TurnOverrides = lazy(() =>
  z.object({
    cwd: z.string().nullish(),
    approvalPolicy: AskForApproval().nullish(),
    sandboxPolicy: SandboxPolicy().nullish(),
    model: z.string().nullish(),
    serviceTier: z.string().nullish(),
    effort: z.string().nullish(),
    summary: z.enum(["auto", "concise", "detailed", "none"]).nullish(),
  }),
);
export type TurnOverrides = Infer<typeof TurnOverrides>;

const NewMessage = lazy(() =>
  ThreadRef().extend({ input: z.array(UserInput()), clientUserMessageId: z.string().nullish() }),
);

export const turnMethods = {
  "turn/start": {
    summary: "Sends a message. If a turn is running, the message joins it.",
    params: lazy(() =>
      NewMessage().extend({
        ...TurnOverrides().shape,
        outputSchema: JsonObject().nullish().describe("A JSON Schema for this turn's final message."),
      }),
    ),
    result: lazy(() => z.object({ turn: Turn() })),
  },
  "turn/steer": {
    summary: "Adds a message to the running turn, and fails if that is not `expectedTurnId`.",
    params: lazy(() => NewMessage().extend({ expectedTurnId: z.string() })),
    result: lazy(() => z.object({ turnId: z.string() })),
  },
  "turn/interrupt": {
    summary: "Stops a turn, its stream and the commands that it waits for.",
    params: TurnRef,
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;
