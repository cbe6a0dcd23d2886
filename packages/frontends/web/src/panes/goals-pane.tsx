import type { Goal, GoalRound } from "@codex/protocol";
import { goalReplacementText, unfinishedGoal } from "@codex/ui-model";
import { CircleCheck, CircleX, Target } from "lucide-react";
import type { ReactNode } from "react";
import { ActionRow } from "../chat/action-row.tsx";
import { request } from "../connection/connection.ts";
import { refreshAll, useQuery } from "../connection/use-query.ts";
import { Output } from "../text/code.tsx";
import { compact, duration, oneLine } from "../text/format.ts";
import { Markdown } from "../text/markdown.tsx";
import type { WorkContext } from "../thread/work-context.ts";
import type { ThreadView } from "../thread/session.ts";
import { Button } from "../ui/buttons.tsx";
import { showConfirm, showForm } from "../ui/dialog.tsx";
import { Field, TextField } from "../ui/form.tsx";
import { Section } from "../ui/section.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";

const LABELS = { pause: "Pause", resume: "Resume", cancel: "Give up" };

/** `inThread` starts a thread if `currentId` names none. */
export async function askForGoal(
  currentId: string | undefined,
  inThread: WorkContext["inThread"],
  goal = "",
  onCancel?: () => void,
): Promise<void> {
  const earlier = currentId ? unfinishedGoal((await request("goal/list", { threadId: currentId })).data) : null;
  showForm({
    title: "Set a goal",
    submit: earlier ? "Give it up and start" : "Start",
    onCancel,
    fields: (
      <>
        <TextField label="Goal" name="goal" defaultValue={goal} required />
        <TextField
          label="Commands that must pass"
          name="verify"
          className="mono"
          rows={2}
          placeholder="npm test"
          hint="One on each line."
          required
        />
        <Field label="Most rounds" name="rounds" type="number" min={1} defaultValue={10} required />
        {earlier && <Notice level="warning">{goalReplacementText(earlier)}</Notice>}
      </>
    ),
    onSubmit(values) {
      const requested = {
        goal: values.text("goal"),
        verify: values.lines("verify"),
        maxRounds: Number(values.text("rounds")),
        replacesId: earlier?.id ?? null,
      };
      return inThread((threadId) => request("goal/start", { threadId, ...requested }));
    },
  });
}

function actionsFor({ status }: Goal, isBusy: boolean): (keyof typeof LABELS)[] {
  // An active goal in an idle thread was cut off by a crash.
  if (status === "active" && isBusy) return ["pause", "cancel"];
  return status === "completed" || status === "cancelled" ? [] : ["resume", "cancel"];
}

async function act(action: keyof typeof LABELS, { id, goal }: Goal): Promise<unknown> {
  const send = (): Promise<unknown> => request(`goal/${action}`, { id }).finally(refreshAll);
  if (action !== "cancel") return send();
  const text = `"${oneLine(goal, 80)}" cannot be resumed afterwards. Its changes stay.`;
  return showConfirm({ title: "Give up the goal?", text, action: "Give it up", onConfirm: send });
}

function Round({ round: { checks, report }, number }: { round: GoalRound; number: number }): ReactNode {
  const hasPassed = checks.every(({ exitCode }) => exitCode === 0);
  return (
    <li data-tone={hasPassed ? "good" : "bad"}>
      <h4>Round {number}</h4>
      <Markdown text={report} />
      {checks.map(({ command, exitCode, output }, index) => (
        <ActionRow
          key={index}
          icon={exitCode === 0 ? CircleCheck : CircleX}
          verb={exitCode === 0 ? "Passed" : "Failed"}
          object={<code>{command}</code>}
        >
          {output.trim() !== "" && <Output text={output} />}
        </ActionRow>
      ))}
    </li>
  );
}

function GoalCard({ goal, isBusy }: { goal: Goal; isBusy: boolean }): ReactNode {
  const { rounds, maxRounds, tokensUsed, timeUsedMs } = goal;
  return (
    <article className="card padded stack">
      <div className="row">
        <h3>{goal.goal}</h3>
        <Badge>{goal.status}</Badge>
      </div>
      <p className="muted">
        {rounds.length} of {maxRounds} rounds · {compact(tokensUsed)} tokens · {duration(timeUsedMs)}
      </p>
      <ol className="rounds">
        {rounds.map((round, index) => (
          <Round key={index} round={round} number={index + 1} />
        ))}
      </ol>
      <div className="row">
        {actionsFor(goal, isBusy).map((action) => (
          <Button label={LABELS[action]} key={action} onClick={() => act(action, goal)} />
        ))}
      </div>
    </article>
  );
}

export function GoalsPane({ thread: { state } }: { thread: ThreadView }): ReactNode {
  const isBusy = state.activeTurn !== null;
  const query = useQuery("goal/list", { threadId: state.id }, { refreshOn: ["goal/updated", "turn/completed"] });
  const start = (
    <Button label="Set a goal" disabled={isBusy} onClick={() => askForGoal(state.id, (work) => work(state.id))} />
  );
  return (
    <div className="pane-body">
      <Loaded query={query}>
        {({ data: goals }) =>
          goals.length === 0 ? (
            <Empty
              icon={Target}
              title="No goals yet"
              text="With a goal, codex works round after round until your commands pass."
            >
              {start}
            </Empty>
          ) : (
            <Section title="Goals" text="A goal is complete only when its commands pass." actions={start}>
              {goals.map((goal) => (
                <GoalCard key={goal.id} goal={goal} isBusy={isBusy} />
              ))}
            </Section>
          )
        }
      </Loaded>
    </div>
  );
}
