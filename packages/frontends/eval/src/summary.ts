import { type Row, tokensOf } from "./results.ts";

export interface Summary {
  version: 1;
  total: number;
  passed: number;
  failed: number;
  success_rate: number;
  totals: Record<"elapsed_ms" | "tool_invocations" | "tool_failures", number> &
    Record<"input_tokens" | "output_tokens" | "cost_usd", number | null>;
}

/** One scenario's runs, as means. Null where the agent did not report it. */
export interface Score {
  id: string;
  runs: number;
  passRate: number;
  tokens: number | null;
  seconds: number;
  costUsd: number | null;
  failures: string[];
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function knownSum(values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === "number");
  return known.length > 0 ? sum(known) : null;
}

function knownMean(values: (number | null)[]): number | null {
  const total = knownSum(values);
  return total === null ? null : total / values.filter((value) => value !== null).length;
}

export function summarize(rows: Row[]): Summary {
  const passed = rows.filter((row) => row.passed).length;
  const totals = {
    elapsed_ms: sum(rows.map((row) => row.elapsed_ms)),
    tool_invocations: sum(rows.map((row) => row.tool_invocations)),
    tool_failures: sum(rows.map((row) => row.tool_failures)),
    input_tokens: knownSum(rows.map((row) => row.usage?.input_tokens)),
    output_tokens: knownSum(rows.map((row) => row.usage?.output_tokens)),
    cost_usd: knownSum(rows.map((row) => row.cost_usd)),
  };
  return {
    version: 1,
    total: rows.length,
    passed,
    failed: rows.length - passed,
    success_rate: passed / (rows.length || 1),
    totals,
  };
}

export function scoresOf(rows: Row[]): Score[] {
  const byId = new Map<string, Row[]>();
  for (const row of rows) byId.set(row.scenario_id, [...(byId.get(row.scenario_id) ?? []), row]);
  return [...byId]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([id, runs]) => ({
      id,
      runs: runs.length,
      passRate: runs.filter(({ passed }) => passed).length / runs.length,
      tokens: knownMean(runs.map(tokensOf)),
      seconds: sum(runs.map((run) => run.elapsed_ms)) / runs.length / 1000,
      costUsd: knownMean(runs.map((run) => run.cost_usd)),
      failures: [...new Set(runs.flatMap((run) => run.failures))],
    }));
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;
