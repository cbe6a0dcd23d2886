import { plainText } from "@codex/ui-model/terminal";
import type { PlanStep } from "@codex/protocol";
import { hangWrapped, oneLine } from "../../text/layout.ts";
import type { RenderContext } from "../../text/theme.ts";
import { bullet, type Cell } from "../cell.ts";

const WORDS = { completed: "done:", inProgress: "now:", pending: "to do:" };
const PINNED_STEPS = 5;

function stepLines({ step, status }: PlanStep, { theme, width, plain }: RenderContext): string[] {
  const text = plainText(step);
  if (plain) return hangWrapped(`  ${WORDS[status]} `, text, width);
  if (status === "completed") return hangWrapped(`  ${theme.good("✓")} `, theme.dim(text), width);
  if (status === "inProgress") return hangWrapped(`  ${theme.accent("▸")} `, theme.accent(text), width);
  return hangWrapped(`  ${theme.dim("○")} `, text, width);
}

export function checklistCell(plan: PlanStep[], explanation: string | null = null): Cell {
  return (renderContext) => {
    const { theme, width } = renderContext;
    const reason = explanation ? hangWrapped("  ", theme.dim(plainText(explanation)), width) : [];
    const steps = plan.flatMap((step) => stepLines(step, renderContext));
    return [bullet("good", renderContext) + theme.bold("Plan"), ...reason, ...steps];
  };
}

/** The steps around the current one, a row each, for the live area. */
export function pinnedPlanLines(plan: PlanStep[], renderContext: RenderContext): string[] {
  const open = plan.findIndex(({ status }) => status !== "completed");
  const first = Math.max(0, Math.min((open < 0 ? plan.length : open) - 1, plan.length - PINNED_STEPS));
  const shown = plan.slice(first, first + PINNED_STEPS);
  const rows = shown.flatMap(({ step, status }) =>
    stepLines({ step: oneLine(step, renderContext.width - 4), status }, renderContext),
  );
  const place = `    steps ${first + 1} to ${first + shown.length} of ${plan.length}`;
  return shown.length < plan.length ? [...rows, renderContext.theme.dim(place)] : rows;
}
