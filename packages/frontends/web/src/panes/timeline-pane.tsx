import { count } from "@codex/ui-model";
import { isRecord, type Trajectory } from "@codex/protocol";
import { ChartNoAxesGantt } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Virtualizer } from "virtua";
import { useQuery } from "../connection/use-query.ts";
import { Output } from "../text/code.tsx";
import { duration, oneLine } from "../text/format.ts";
import type { ThreadView } from "../thread/session.ts";
import { Empty, Loaded } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";

type Step = Trajectory["steps"][number];

/** `start` and `length` are shares of the time from the start of the turn's first call to the end of its last. */
type TimelineRow = { key: string } & (
  | { turn: Trajectory; number: number }
  | { step: Step; start: number; length: number }
);

function rowsOf(turn: Trajectory, index: number): TimelineRow[] {
  const startOf = (step: Step): number => Date.parse(step.started_at ?? "");
  const timed = turn.steps.filter((step) => step.started_at !== null);
  const first = Math.min(...timed.map(startOf));
  const total = Math.max(1, ...timed.map((step) => startOf(step) + (step.duration_ms ?? 0) - first));
  const steps = turn.steps.map((step) => ({
    key: `${index}/${step.index}`,
    step,
    start: step.started_at === null ? 1 : (startOf(step) - first) / total,
    length: (step.duration_ms ?? 0) / total,
  }));
  return [{ key: `${index}`, turn, number: index + 1 }, ...steps];
}

function TurnHead({
  turn: { meta, steps },
  number,
  isRunning,
}: {
  turn: Trajectory;
  number: number;
  isRunning: boolean;
}): ReactNode {
  const took = Date.parse(meta.completed_at ?? "") - Date.parse(meta.started_at ?? "");
  return (
    <div className="timeline-turn row">
      <h2>Turn {number}</h2>
      <Badge>{isRunning ? "running" : meta.outcome}</Badge>
      <span className="spacer" />
      <small>{[count(steps.length, "call"), ...(Number.isNaN(took) ? [] : [duration(took)])].join(" · ")}</small>
    </div>
  );
}

function StepView({ step, start, length }: { step: Step; start: number; length: number }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const { action, input, observation, duration_ms: ms } = step;
  const whole = typeof input === "string" ? input : JSON.stringify(input ?? {}, null, 2);
  const main = isRecord(input) ? Object.values(input).find((value) => typeof value === "string") : whole;
  return (
    <div className="timeline-step">
      <button aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        <span className="step-text">
          <strong>{action}</strong> <code>{oneLine(main ?? "")}</code>
        </span>
        <span className="track">
          <span style={{ left: `${start * 100}%`, width: `${length * 100}%` }} />
        </span>
        <time>{ms === null ? "…" : duration(ms)}</time>
      </button>
      {isOpen && (
        <div className="action-body">
          <Output text={whole} />
          <Output text={observation ?? "No result yet."} />
        </div>
      )}
    </div>
  );
}

export function TimelinePane({ thread: { state } }: { thread: ThreadView }): ReactNode {
  const query = useQuery(
    "thread/trajectory/read",
    { threadId: state.id },
    { refreshOn: ["thread/tokenUsage/updated", "item/completed", "turn/completed"] },
  );
  return (
    <Loaded query={query}>
      {({ data: turns }) =>
        turns.length === 0 ? (
          <Empty
            icon={ChartNoAxesGantt}
            title="No turns yet"
            text="Each call that the agent makes shows here, with its time."
          />
        ) : (
          <div className="timeline" role="region" aria-label="Calls by turn" tabIndex={0}>
            <Virtualizer data={turns.flatMap(rowsOf)}>
              {({ key, ...row }) =>
                "turn" in row ? (
                  <TurnHead key={key} {...row} isRunning={row.turn.meta.turn_id === state.activeTurn?.id} />
                ) : (
                  <StepView key={key} {...row} />
                )
              }
            </Virtualizer>
          </div>
        )
      }
    </Loaded>
  );
}
