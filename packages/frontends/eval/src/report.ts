import type { Row } from "./results.ts";
import { percent, type Score, scoresOf, summarize } from "./summary.ts";

interface Measure {
  title: string;
  of: (score: Score) => number | null;
  text: (value: number) => string;
}

const MEASURES: Measure[] = [
  { title: "Pass rate", of: (score) => score.passRate, text: percent },
  { title: "Tokens", of: (score) => score.tokens, text: (value) => Math.round(value).toLocaleString("en") },
  { title: "Time", of: (score) => score.seconds, text: (value) => `${value.toFixed(1)} s` },
  { title: "Cost", of: (score) => score.costUsd, text: (value) => `$${value.toFixed(4)}` },
];

const STYLE = `:root { color-scheme: light dark; --bar: light-dark(#3b6fd4, #7aa5f8); --line: light-dark(#e3e5ea, #33363d); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: .3rem 1rem .3rem 0; border-bottom: 1px solid var(--line); }
td { width: 18%; white-space: nowrap; } tbody th { font-weight: normal; }
svg { display: block; width: 100%; height: 6px; background: var(--line); } rect { fill: var(--bar); }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: 13px; }`;

const escaped = (text: string): string => text.replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function cellText({ of, text }: Measure, score: Score): string {
  const value = of(score);
  return value === null ? "–" : text(value);
}

export function headline(rows: Row[]): string {
  const { passed, total, success_rate: rate, totals } = summarize(rows);
  const tokens =
    totals.input_tokens === null
      ? []
      : [`${(totals.input_tokens + (totals.output_tokens ?? 0)).toLocaleString("en")} tokens`];
  const cost = totals.cost_usd ? [`$${totals.cost_usd.toFixed(2)}`] : [];
  return [
    `${passed} of ${total} passed (${percent(rate)})`,
    ...tokens,
    `${Math.round(totals.elapsed_ms / 1000)} s`,
    ...cost,
  ].join(" · ");
}

/** Each column is a bar chart, scaled to its largest value. */
export function htmlReport(rows: Row[]): string {
  const scores = scoresOf(rows);
  const columns = MEASURES.map((measure, index) => ({
    measure,
    largest: index === 0 ? 1 : scores.reduce((most, score) => Math.max(most, measure.of(score) ?? 0), 0) || 1,
  }));
  const lines = scores.map((score) => {
    const cells = columns.map(({ measure, largest }) => {
      const bar = `<svg aria-hidden="true"><rect height="6" width="${percent((measure.of(score) ?? 0) / largest)}"/></svg>`;
      return `<td>${cellText(measure, score)}${bar}</td>`;
    });
    return `<tr><th scope="row">${escaped(score.id)}</th>${cells.join("")}</tr>`;
  });
  const failures = scores
    .filter((score) => score.failures.length > 0)
    .map(
      (score) =>
        `<details><summary>${escaped(score.id)}</summary><pre>${escaped(score.failures.join("\n\n"))}</pre></details>`,
    );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="content-security-policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Eval report</title><style>${STYLE}</style>
<main><h1>Eval report</h1><p>${headline(rows)}</p>
<table><thead><tr><th>Scenario</th>${MEASURES.map(({ title }) => `<th>${title}</th>`).join("")}</tr></thead>
<tbody>${lines.join("\n")}</tbody></table>
${failures.length > 0 ? `<h2>Failures</h2>${failures.join("\n")}` : ""}</main></html>
`;
}

export function markdownReport(rows: Row[]): string {
  const text = (value: string): string => value.replaceAll(/\s+/g, " ").replaceAll(/[\\|<>*_`[\]]/g, "\\$&");
  const lines = scoresOf(rows).map((score) => [
    text(score.id),
    ...MEASURES.map((measure) => cellText(measure, score)),
    text(score.failures[0]?.slice(0, 200) ?? ""),
  ]);
  const titles = ["Scenario", ...MEASURES.map(({ title }) => title), "First failure"];
  const table = [titles, titles.map(() => "---"), ...lines].map((cells) => `| ${cells.join(" | ")} |`);
  return ["# Eval report", "", headline(rows), "", ...table, ""].join("\n");
}
