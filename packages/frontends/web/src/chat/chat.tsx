import type { ReactNode } from "react";
import { CARRY_OUT_PLAN, itemRows } from "@codex/ui-model";
import { Composer } from "../composer/composer.tsx";
import { Questions } from "../questions/questions.tsx";
import { attempt } from "../state/toasts.ts";
import { sendText } from "../composer/send-text.ts";
import type { Place } from "../thread/place.ts";
import type { ThreadView } from "../thread/session.ts";
import { Activity } from "./activity.tsx";
import { Servers } from "./servers.tsx";
import { Transcript } from "./transcript.tsx";

function PlanOffer({ thread: { state, rows }, place }: { thread: ThreadView; place: Place }): ReactNode {
  if (state.activeTurn || state.settings.mode !== "plan") return null;
  const items = itemRows(rows);
  if (!items.some(({ item, turnId }) => item.type === "plan" && turnId === items.at(-1)?.turnId)) return null;
  const goAhead = async (): Promise<void> => {
    await place.choose({ mode: "default" });
    await sendText(state.id, CARRY_OUT_PLAN);
  };
  return (
    <div className="row">
      <button className="button primary" onClick={() => attempt(goAhead)}>
        Leave plan mode and do it
      </button>
    </div>
  );
}

export function Chat({ thread, place }: { thread: ThreadView; place: Place }): ReactNode {
  return (
    <section className="chat" aria-label="Chat">
      <Transcript rows={thread.rows} state={thread.state} cwd={place.cwd} />
      <div className="dock">
        <Questions thread={thread} />
        <PlanOffer thread={thread} place={place} />
        <Servers threadId={thread.state.id} />
        <Activity thread={thread} />
        <Composer place={place} />
      </div>
    </section>
  );
}
