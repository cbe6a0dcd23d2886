import type { TeamTask } from "@codex/protocol";
import { truncateMiddle } from "@codex/tools";

const MAX_RESULT_BYTES = 4000;
const MAX_DIFF_BYTES = 60_000;

export const ROLE_PROMPTS = {
  planner: `You plan work for a team. Look at the project as far as you need. If the request is a question, answer it in prose.
Otherwise answer with only this JSON:
{"tasks": [{"title": "short and unique", "description": "all that a worker must know, and how to check the result", "dependencies": ["titles of tasks that must be done first"]}]}
A worker sees only its own description and the reports of its dependencies. Tasks that do not depend on each other run at once, so keep them in separate files. Make as few tasks as the work allows.`,

  worker: `You do one task of a team's plan, in a copy of the project. Do all of it and nothing else, check it, and end with a short report. Do not commit: your changes are reviewed and merged for you. A file that Git ignores is merged only if you wrote it with an edit tool.`,

  reviewer: `You review one task of a team's plan. The project's files hold the change. Check that it does what the task asks and breaks nothing. Do not reject it for taste.
Answer with only this JSON:
{"approved": true or false, "findings": [{"severity": "low" | "medium" | "high", "message": "what is wrong, and where"}]}`,
};

export function workerPrompt({ title, description }: TeamTask, dependencies: TeamTask[]): string {
  const reports = dependencies.map(
    (each) => `${each.title} (${each.status}): ${truncateMiddle(each.result ?? "", MAX_RESULT_BYTES)}`,
  );
  return [`Task: ${title}`, description, ...(reports.length > 0 ? ["The tasks before yours:", ...reports] : [])].join(
    "\n\n",
  );
}

export function reviewerPrompt({ title, description }: TeamTask, report: string, diff: string): string {
  const change = diff === "" ? "No file was changed." : `The change:\n${truncateMiddle(diff, MAX_DIFF_BYTES)}`;
  return [
    `Task: ${title}`,
    description,
    `The worker's report:\n${truncateMiddle(report, MAX_RESULT_BYTES)}`,
    change,
  ].join("\n\n");
}

export function conflictPrompt(files: string[]): string {
  return `Other changes have been merged into your copy, and conflict with yours in: ${files.join(", ")}. Resolve each conflict so that both intents hold, remove the markers, and report again. A file that cannot hold markers now has the other version, so make your change to it again.`;
}

export function teamReport(tasks: TeamTask[]): string {
  const lines = tasks.map(
    ({ title, status, result }) =>
      `- **${title}** (${status})${result ? `: ${truncateMiddle(result, MAX_RESULT_BYTES).replaceAll("\n", "\n  ")}` : ""}`,
  );
  return [
    `${tasks.filter(({ status }) => status === "done").length} of ${tasks.length} tasks are done and merged.`,
    "",
    ...lines,
  ].join("\n");
}
