import type { ContextReport } from "@codex/protocol";
import { countText } from "@codex/ui-model";
import type { ReactNode } from "react";

/** The last is grey, for all the rest. */
const COLOURS = 8;
const FEW_COLUMNS = 6;

const percent = (part: number, whole: number): string => `${(100 * part) / (whole || 1)}%`;
const colour = (index: number): string => `var(--series-${Math.min(index + 1, COLOURS)})`;

export function ContextChart({ report: { window, used, compactAt, sources } }: { report: ContextReport }): ReactNode {
  const sorted = sources.toSorted((a, b) => b.tokens - a.tokens);
  return (
    <div className="card padded stack">
      <div className="meter" role="img" aria-label={`${used} of ${window} tokens are used`}>
        {sorted.map(({ name, tokens }, index) => (
          <span key={name} style={{ width: percent(tokens, window), background: colour(index) }} />
        ))}
        <i style={{ left: percent(compactAt, window) }} title="Compaction starts here" />
      </div>
      <dl className="legend">
        {sorted.map(({ name, tokens }, index) => (
          <div key={name}>
            <dt>
              <i style={{ background: colour(index) }} /> {name}
            </dt>
            <dd title="An estimate">~{countText(tokens)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface ColumnChartProps {
  label: string;
  columns: { name: string; value: number }[];
  format: (value: number) => string;
  series: number;
}

export function ColumnChart({ label, columns, format, series }: ColumnChartProps): ReactNode {
  const most = Math.max(...columns.map(({ value }) => value));
  const labelled = columns.filter(
    (_, index) => columns.length <= FEW_COLUMNS || index === 0 || index === columns.length - 1,
  );
  const texts = columns.map(({ name, value }) => `${name}: ${format(value)}`);
  return (
    <div className="card padded column-chart" role="img" aria-label={`${label}. ${texts.join(", ")}`}>
      <div className="chart-scale">
        <span>{format(most)}</span>
        <span>{format(most / 2)}</span>
        <span>0</span>
      </div>
      <div className="columns">
        {columns.map(({ name, value }, index) => (
          <div key={name} title={texts[index]}>
            <span style={{ height: percent(value, most), background: colour(series) }} />
          </div>
        ))}
      </div>
      <div className="chart-axis" data-few={columns.length <= FEW_COLUMNS}>
        {labelled.map(({ name }) => (
          <span key={name}>{name}</span>
        ))}
      </div>
    </div>
  );
}
