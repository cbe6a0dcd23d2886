import { activityText, type ThreadState } from "@codex/ui-model";
import type { PlanStep } from "@codex/protocol";
import { Circle, CircleCheck, CircleDot, CornerDownRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { connection } from "../connection/connection.ts";
import { pendingQuestions } from "../questions/pending.ts";
import { useStore } from "../state/store.ts";
import { duration, oneLine } from "../text/format.ts";
import type { ThreadView } from "../thread/session.ts";
import { Spinner } from "../ui/states.tsx";

const STEP_ICONS = { pending: Circle, inProgress: CircleDot, completed: CircleCheck };

function Elapsed({ since }: { since: number }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((now - since) / 1000);
  return seconds > 0 && <time>{duration(seconds * 1000)}</time>;
}

function Checklist({ plan }: { plan: PlanStep[] }): ReactNode {
  return (
    <ol className="checklist" aria-label="Plan">
      {plan.map(({ step, status }, index) => {
        const Icon = STEP_ICONS[status];
        return (
          <li key={index} data-status={status}>
            <Icon role="img" aria-label={status} /> {step}
          </li>
        );
      })}
    </ol>
  );
}

function Progress({ state, since }: { state: ThreadState; since: number }): ReactNode {
  const isConnected = useStore(connection).status === "open";
  if (state.waitsForUser) return <p role="status">Waiting for your answer</p>;
  if (!isConnected) return <p role="status">The turn was running when the connection was lost</p>;
  return (
    <p className="row">
      <Spinner label="Busy" />
      <span role="status">{state.retry === null ? activityText(state) : `Trying again: ${state.retry}`}</span>
      <Elapsed since={since} />
    </p>
  );
}

/** What the running turn is doing, and the messages that it has not taken up yet. */
export function Activity({ thread: { state, plan, waiting } }: { thread: ThreadView }): ReactNode {
  const isAsking = useStore(pendingQuestions).some(({ params }) => params.threadId === state.id);
  if (!state.activeTurn) return null;
  return (
    <div className="activity">
      {plan.length > 0 && !isAsking && <Checklist plan={plan} />}
      {waiting.map((text, index) => (
        <p key={index} className="row">
          <CornerDownRight /> Next step: {oneLine(text, 80)}
        </p>
      ))}
      {!isAsking && <Progress state={state} since={state.activeTurn.startedAtMs} />}
    </div>
  );
}
