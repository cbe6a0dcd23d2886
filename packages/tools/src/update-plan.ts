import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import type { Tool } from "./tool.ts";

const STATUSES = { pending: "pending", in_progress: "inProgress", completed: "completed" } as const;

const PlanInput = lazy(() =>
  z.strictObject({
    explanation: z.string().optional(),
    plan: z.array(z.object({ step: z.string(), status: z.enum(["pending", "in_progress", "completed"]) })),
  }),
);

export const updatePlanTool: Tool<Infer<typeof PlanInput>> = {
  name: "update_plan",
  description: "Show the user your steps for a longer task. Send the whole plan each time, with one step in progress.",
  input: PlanInput,
  // Two updates in one reply must arrive in order.
  readOnly: false,
  prepare: ({ explanation, plan }, { report }) => ({
    access: { kind: "none" },
    run() {
      const steps = plan.map(({ step, status }) => ({ step, status: STATUSES[status] }));
      report.plan(explanation ?? null, steps);
      return { text: "Plan updated" };
    },
  }),
};
