import { type Row } from "./results.ts";
import { percent, type Score, scoresOf } from "./summary.ts";

const TOKEN_GROWTH = 1.5;

export interface Difference {
  scenario_id: string;
  kind: "regression" | "improvement" | "missing" | "new";
  detail: string;
}

function between(before: Score, after: Score): Omit<Difference, "scenario_id"> | null {
  const rates = `passes ${percent(before.passRate)} → ${percent(after.passRate)}`;
  if (after.passRate < before.passRate) return { kind: "regression", detail: rates };
  if (before.tokens && after.tokens && after.tokens >= before.tokens * TOKEN_GROWTH)
    return { kind: "regression", detail: `tokens ${Math.round(before.tokens)} → ${Math.round(after.tokens)}` };
  return after.passRate > before.passRate ? { kind: "improvement", detail: rates } : null;
}

export function differences(baseline: Row[], candidate: Row[]): Difference[] {
  const unmatched = new Map(scoresOf(candidate).map((score) => [score.id, score]));
  const changed = scoresOf(baseline).flatMap((before) => {
    const after = unmatched.get(before.id);
    unmatched.delete(before.id);
    const change = after ? between(before, after) : ({ kind: "missing", detail: "not in the candidate" } as const);
    return change ? [{ scenario_id: before.id, ...change }] : [];
  });
  return [
    ...changed,
    ...[...unmatched.keys()].map((id): Difference => ({ scenario_id: id, kind: "new", detail: "not in the baseline" })),
  ];
}
