// The words of notices. The server stores those that a front end shows live.
import type { Goal } from "./agents.ts";
import { attachedFilesText } from "./file-mentions.ts";
import type { HookRunSummary } from "./methods/hooks.ts";
import type { Notice } from "./notice.ts";
import type { Notification } from "./notifications.ts";
import type { DecisionRecord } from "./policy.ts";

export function hookTitle({ eventName }: Pick<HookRunSummary, "eventName">): string {
  return eventName.charAt(0).toUpperCase() + eventName.slice(1);
}

/** Null for a run that the user need not hear of. */
export function hookRunProblem(run: HookRunSummary): string | null {
  const said = run.entries.filter(({ kind }) => kind !== "context").map(({ text }) => text);
  return said.length > 0 ? `${hookTitle(run)} hook ${run.status} (${run.sourcePath}): ${said.join(" ")}` : null;
}

export function goalText({ id, status, rounds, maxRounds }: Goal): string {
  const done = `${rounds.length} round${rounds.length === 1 ? "" : "s"}`;
  if (status === "active") return `Goal ${id}: round ${rounds.length + 1} of ${maxRounds}.`;
  if (status === "paused") return `Goal ${id} is paused after ${done}.`;
  return `Goal ${id} ${status === "failed" ? "failed" : `was ${status}`} after ${done}.`;
}

export function goalNotice(goal: Goal): Notice {
  return { level: goal.status === "failed" ? "warning" : "info", message: goalText(goal) };
}

const ANSWER_TEXTS: Record<string, string> = {
  accept: "Allowed once",
  acceptWithoutSandbox: "Allowed once",
  acceptInSandbox: "Allowed in the sandbox",
  acceptForSession: "Allowed for this thread",
  acceptForProject: "Allowed for this project",
  acceptWithRule: "Allowed from now on",
  decline: "Declined",
  cancel: "Declined",
  declineForProject: "Declined for this project",
};

/** The trace that an approval leaves. Null if the user was not asked. */
export function answerText({
  answer,
  subject,
  outsideSandbox,
}: Pick<DecisionRecord, "answer" | "subject" | "outsideSandbox">): string | null {
  const text = ANSWER_TEXTS[answer ?? ""];
  return text ? `${text}${outsideSandbox ? ", with no sandbox" : ""}: ${subject.replaceAll(/\s+/g, " ")}` : null;
}

/** Null for a notification that leaves no such line. */
export function noticeOf({ method, params }: Notification): Notice | null {
  switch (method) {
    case "warning":
      return { level: "warning", message: params.message };
    case "turn/files/attached":
      return { level: "info", message: attachedFilesText(params.files) };
    case "approval/answered":
      return { level: "info", message: params.message, kind: "approval" };
    case "thread/notice":
      return params.notice;
    case "goal/updated":
      return goalNotice(params.goal);
    case "monitor/event": {
      const lines = [`Monitor: ${params.description}`, ...params.lines, params.ending ?? ""];
      return { level: "info", message: lines.join("\n").trimEnd() };
    }
    case "hook/completed": {
      const message = hookRunProblem(params.run);
      return message === null ? null : { level: "warning", message };
    }
    default:
      return null;
  }
}
