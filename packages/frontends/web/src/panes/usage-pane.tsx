import { costText, countText, markedCost } from "@codex/ui-model";
import type { NotificationMethod, TurnUsage } from "@codex/protocol";
import type { ReactNode } from "react";
import { useQuery } from "../connection/use-query.ts";
import { compact } from "../text/format.ts";
import type { ThreadView } from "../thread/session.ts";
import { Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { ColumnChart, ContextChart } from "./charts.tsx";

type NumberedUsage = TurnUsage & { number: number };

const CHARTED_TURNS = 60;
const refreshOn: NotificationMethod[] = ["thread/tokenUsage/updated"];

function Totals({ thread: { state } }: { thread: ThreadView }): ReactNode {
  const { total, costUsd, costBasis, uncountedReplies } = state.usage ?? {};
  const figures = {
    Cost: costUsd == null ? "Unknown" : (markedCost(costUsd, costBasis) ?? costText(0)),
    Input: countText(total?.inputTokens ?? 0),
    "From cache": countText(total?.cachedInputTokens ?? 0),
    Output: countText(total?.outputTokens ?? 0),
    ...(uncountedReplies && { "Replies with no count": String(uncountedReplies) }),
  };
  return (
    <dl className="figures card">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function TurnTable({ turns }: { turns: NumberedUsage[] }): ReactNode {
  const rows = turns.map(({ number, usage, contextTokens, costUsd }) => [
    ...[number, usage.inputTokens, usage.cachedInputTokens, usage.outputTokens, contextTokens].map(countText),
    costUsd === null ? "Unknown" : `$${costUsd.toFixed(4)}`,
  ]);
  return (
    <div className="table-frame numbers">
      <table>
        <thead>
          <tr>
            {["Turn", "Input", "From cache", "Output", "Context", "Cost"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.toReversed().map((cells) => (
            <tr key={cells[0]}>
              {cells.map((cell, index) => (
                <td key={index}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function ByTurn({ counted, turnIds }: { counted: TurnUsage[]; turnIds: string[] }): ReactNode {
  // Not every turn uses tokens, and the oldest rollouts give a turn no id.
  const turns = counted.map((turn, index) => ({ ...turn, number: turnIds.indexOf(turn.turnId) + 1 || index + 1 }));
  const columns = (valueOf: (turn: TurnUsage) => number): { name: string; value: number }[] =>
    turns.map((turn) => ({ name: `Turn ${turn.number}`, value: valueOf(turn) })).slice(-CHARTED_TURNS);
  if (turns.length === 0) return <p className="card nothing">Charts by turn begin with the first reply.</p>;
  const hasPrices = turns.every(({ costUsd }) => costUsd !== null);
  return (
    <>
      <Section title="Context by turn">
        <ColumnChart label="Context" columns={columns((turn) => turn.contextTokens)} format={compact} series={0} />
      </Section>
      {hasPrices ? (
        <Section title="Cost by turn">
          <ColumnChart label="Cost" columns={columns((turn) => turn.costUsd ?? 0)} format={costText} series={1} />
        </Section>
      ) : (
        <Section title="Tokens by turn" text="A model's price is unknown. [models.NAME.price] in the config gives it.">
          <ColumnChart label="Tokens" columns={columns((turn) => turn.usage.totalTokens)} format={compact} series={1} />
        </Section>
      )}
      <Section title="Each turn">
        <TurnTable turns={turns} />
      </Section>
    </>
  );
}

export function UsagePane({ thread }: { thread: ThreadView }): ReactNode {
  const threadId = thread.state.id;
  const context = useQuery("thread/context/read", { threadId }, { refreshOn });
  const turns = useQuery("thread/usage/list", { threadId }, { refreshOn });
  return (
    <div className="pane-body" role="region" aria-label="Charts" tabIndex={0}>
      <Totals thread={thread} />
      <Loaded query={context}>
        {(report) => (
          <Section
            title="Context"
            text={`${countText(report.used)} of ${countText(report.window)} tokens${report.windowSource === "guess" ? ", which is a guess at the window" : ""}. It is compacted at ${countText(report.compactAt)}.`}
          >
            <ContextChart report={report} />
          </Section>
        )}
      </Loaded>
      <Loaded query={turns}>{({ data }) => <ByTurn counted={data} turnIds={thread.turnIds} />}</Loaded>
    </div>
  );
}
