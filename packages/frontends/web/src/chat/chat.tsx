import type { ReactNode } from "react";
import { CARRY_OUT_PLAN, itemRows } from "@codex/ui-model";
import { Composer } from "../composer/composer.tsx";
import { Questions } from "../questions/questions.tsx";
import { sendText } from "../composer/send-text.ts";
import { StricterOffer } from "../settings/stricter-offer.tsx";
import { MissingFolder } from "../thread/folders.tsx";
import type { WorkContext } from "../thread/work-context.ts";
import type { ThreadView } from "../thread/session.ts";
import { Button } from "../ui/buttons.tsx";
import { Activity } from "./activity.tsx";
import { RunningCommands } from "./running-commands.tsx";
import { Servers } from "./servers.tsx";
import { Transcript } from "./transcript.tsx";

function PlanOffer({ thread: { state, rows }, context }: { thread: ThreadView; context: WorkContext }): ReactNode {
  if (state.activeTurn || state.settings.mode !== "plan") return null;
  const items = itemRows(rows);
  if (!items.some(({ item, turnId }) => item.type === "plan" && turnId === items.at(-1)?.turnId)) return null;
  const goAhead = async (): Promise<void> => {
    await context.choose({ mode: "default" });
    await sendText(state.id, CARRY_OUT_PLAN);
  };
  return (
    <div className="row">
      <Button label="Leave plan mode and do it" className="primary" onClick={goAhead} />
    </div>
  );
}

export function Chat({ thread, context }: { thread: ThreadView; context: WorkContext }): ReactNode {
  return (
    <section className="chat" aria-label="Chat">
      <Transcript rows={thread.rows} state={thread.state} cwd={context.cwd} heldItemIds={thread.heldItemIds} />
      <div className="dock">
        <MissingFolder context={context} />
        <Questions thread={thread} />
        <PlanOffer thread={thread} context={context} />
        <StricterOffer threadId={thread.state.id} />
        <RunningCommands state={thread.state} />
        <Servers threadId={thread.state.id} />
        <Activity thread={thread} />
        <Composer context={context} />
      </div>
    </section>
  );
}
