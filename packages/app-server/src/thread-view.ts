import type { CodexThread } from "@codex/core";
import type { OpenedThread, Thread, Turn } from "@codex/protocol";
import type { ThreadSummary } from "@codex/state";

const toSeconds = (ms: number): number => Math.floor(ms / 1000);

/** A thread as clients see it. `loaded` is the same thread, if it is in memory. */
export function threadView(summary: ThreadSummary, loaded: CodexThread | undefined, turns: Turn[] = []): Thread {
  const { meta } = summary;
  return {
    id: meta.id,
    sessionId: meta.id,
    forkedFromId: meta.forkedFromId,
    projectId: null,
    preview: summary.preview ?? "",
    name: summary.name,
    ephemeral: summary.path === null,
    modelProvider: meta.modelProvider,
    model: loaded?.settings.model ?? summary.model,
    createdAt: toSeconds(meta.createdAtMs),
    updatedAt: toSeconds(summary.updatedAtMs),
    status: loaded?.channel.status ?? { type: "notLoaded" },
    path: summary.path,
    cwd: meta.cwd,
    cliVersion: meta.cliVersion,
    originator: meta.originator,
    source: meta.source,
    threadSource: meta.threadSource,
    gitInfo: meta.git,
    turns,
  };
}

export function openedView(thread: CodexThread, turns: Turn[]): OpenedThread {
  const { settings } = thread;
  return {
    thread: threadView(thread.summary, thread, turns),
    model: settings.model,
    modelProvider: settings.provider.id,
    serviceTier: settings.serviceTier,
    cwd: settings.cwd,
    instructionSources: thread.instructionSources(),
    approvalPolicy: settings.approvalPolicy,
    approvalsReviewer: "user",
    sandbox: settings.sandbox,
    reasoningEffort: settings.effort,
  };
}
