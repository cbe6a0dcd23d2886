import { plainText } from "@codex/ui-model/terminal";
import type { PlanStep } from "@codex/protocol";
import { hangWrapped } from "../../text/layout.ts";
import { bullet, type Cell } from "../cell.ts";

const MARKS = { completed: "✓", inProgress: "▸", pending: "○" };
const WORDS = { completed: "done:", inProgress: "now:", pending: "to do:" };

export function checklistCell(plan: PlanStep[], explanation: string | null): Cell {
  return (renderContext) => {
    const { theme, width, plain } = renderContext;
    const paints = { completed: theme.dim, inProgress: theme.accent, pending: (text: string) => text };
    const steps = plan.flatMap(({ step, status }) =>
      hangWrapped(`  ${paints[status]((plain ? WORDS : MARKS)[status])} `, paints[status](plainText(step)), width),
    );
    const reason = explanation ? hangWrapped("  ", theme.dim(plainText(explanation)), width) : [];
    return [bullet("good", renderContext) + theme.bold("Plan"), ...reason, ...steps];
  };
}
