import { canBeRetried, isUnderWay, isUnfinished, type Team, type TeamTask } from "@codex/protocol";
import { Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { Markdown } from "../text/markdown.tsx";
import type { WorkContext } from "../thread/work-context.ts";
import type { ThreadView } from "../thread/session.ts";
import { Button } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { TextField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { Badge, ThreadStatusMark } from "../ui/status.tsx";
import { showAgent } from "./agent-dialog.tsx";
import { TaskGraph } from "./task-graph.tsx";

export function askForTeam(inThread: WorkContext["inThread"], goal = "", onCancel?: () => void): void {
  showForm({
    title: "Start a team",
    submit: "Start",
    onCancel,
    fields: (
      <TextField
        label="Goal"
        name="goal"
        defaultValue={goal}
        required
        hint="Accepted work is merged into your files. Nothing is committed."
      />
    ),
    onSubmit: (values) => inThread((threadId) => request("team/start", { threadId, goal: values.text("goal") })),
  });
}

function progressText({ tasks, isRunning, error }: Team): string {
  if (tasks.length > 0)
    return `${tasks.filter(({ status }) => status === "done").length} of ${tasks.length} tasks done`;
  if (isRunning) return "The planner is at work.";
  return error === null ? "The planner made no tasks. Its answer is in the chat." : "There is no plan.";
}

function TaskDetail({ task, threadId }: { task: TeamTask; threadId: string }): ReactNode {
  const { title, status, description, dependencies, result, threadId: workerId } = task;
  const act = (action: "cancel" | "retry"): void => change(() => request(`team/task/${action}`, { threadId, title }));
  return (
    <section className="card padded stack" aria-label={`Task: ${title}`}>
      <div className="row">
        <h3>{title}</h3>
        <Badge>{status}</Badge>
      </div>
      <p className="typed muted">{description}</p>
      {dependencies.length > 0 && <p className="muted">After: {dependencies.join(", ")}</p>}
      {result && <Markdown text={result} />}
      <div className="row">
        {workerId && <Button label="Show the worker" onClick={() => showAgent(workerId, title)} />}
        {isUnderWay(task) && <Button label="Cancel the task" onClick={() => act("cancel")} />}
        {canBeRetried(task) && <Button label="Try it again" onClick={() => act("retry")} />}
      </div>
    </section>
  );
}

function Agents({ threadId }: { threadId: string }): ReactNode {
  const agents =
    useQuery("thread/agents/list", { threadId }, { refreshOn: ["thread/status/changed"] }).data?.data ?? [];
  if (agents.length === 0) return null;
  return (
    <Section title="Agents">
      <List nothing="">
        {agents.map(({ depth, thread }) => {
          const name = thread.agentNickname ?? thread.preview;
          return (
            <Entry
              key={thread.id}
              title={`${"└ ".repeat(depth - 1)}${name}`}
              badge={<ThreadStatusMark status={thread.status} />}
              text={[thread.agentRole, thread.model].filter(Boolean).join(" · ")}
            >
              <Button label="Open" aria-label={`Open ${name}`} onClick={() => showAgent(thread.id, name)} />
            </Entry>
          );
        })}
      </List>
    </Section>
  );
}

export function TeamPane({ thread: { state } }: { thread: ThreadView }): ReactNode {
  const threadId = state.id;
  const [chosenTitle, setChosenTitle] = useState<string | null>(null);
  const query = useQuery("team/read", { threadId }, { refreshOn: ["team/updated"] });
  const start = (
    <Button
      label="Start a team"
      disabled={state.activeTurn !== null}
      onClick={() => askForTeam((work) => work(threadId))}
    />
  );
  return (
    <div className="pane-body">
      <Loaded query={query}>
        {({ team }) => {
          if (!team)
            return (
              <Empty
                icon={Users}
                title="No team at work"
                text="A planner splits a goal into tasks, workers do them side by side, and a reviewer checks each."
              >
                {start}
              </Empty>
            );
          const { tasks, goal, isRunning } = team;
          const chosen =
            tasks.find(({ title }) => title === chosenTitle) ??
            tasks.find(({ status }) => status !== "done") ??
            tasks[0];
          return (
            <Section title={goal} text={progressText(team)} actions={!isRunning && start}>
              {team.error !== null && <Notice level="warning">The team did not finish. {team.error}</Notice>}
              {chosen && <TaskGraph tasks={tasks} chosen={chosen} onChoose={setChosenTitle} />}
              {chosen && <TaskDetail task={chosen} threadId={threadId} />}
              {isUnfinished(team) && (
                <div className="row">
                  <Button
                    label={chosen ? "Try all that is left again" : "Plan again"}
                    disabled={state.activeTurn !== null}
                    onClick={() => change(() => request("team/task/retry", { threadId }))}
                  />
                </div>
              )}
            </Section>
          );
        }}
      </Loaded>
      <Agents threadId={threadId} />
    </div>
  );
}
