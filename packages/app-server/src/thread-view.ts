import { type CodexThread, settingsView } from "@codex/core";
import { type OpenedThread, type Thread, toSeconds, type Turn } from "@codex/protocol";
import type { ThreadAnnotations, ThreadSummary } from "@codex/state";
import type { Call } from "./handler.ts";
import { turnsFor } from "./tool-display.ts";

export type ThreadViewer = (summary: ThreadSummary, turns?: Turn[]) => Thread;

/** Shows threads as clients see them. One viewer serves a whole listing. */
export function threadViewer({ threads, services, connection }: Call): ThreadViewer {
  const annotated = services.store.annotations.all();
  return (summary, turns = []) =>
    view(summary, threads.find(summary.meta.id), annotated.get(summary.meta.id) ?? {}, turnsFor(connection, turns));
}

function view(
  summary: ThreadSummary,
  loaded: CodexThread | undefined,
  { placement, git }: ThreadAnnotations,
  turns: Turn[],
): Thread {
  const { meta } = summary;
  return {
    id: meta.id,
    sessionId: meta.id,
    forkedFromId: meta.forkedFromId,
    parentThreadId: meta.parent?.threadId ?? null,
    agentNickname: meta.parent?.name ?? null,
    agentRole: meta.parent?.role ?? null,
    projectId: null,
    preview: summary.preview ?? "",
    name: summary.name,
    ephemeral: summary.path === null,
    modelProvider: meta.modelProvider,
    model: loaded?.settings.model ?? summary.model,
    createdAt: toSeconds(meta.createdAtMs),
    updatedAt: toSeconds(summary.updatedAtMs),
    recencyAt: toSeconds(summary.updatedAtMs),
    reasoningEffort: loaded?.settings.effort ?? null,
    historyMode: "paginated",
    section: placement?.section ?? null,
    sectionEnteredAt: placement?.enteredAt ?? null,
    status: loaded?.channel.status ?? { type: "notLoaded" },
    path: summary.path,
    cwd: meta.cwd,
    cliVersion: meta.cliVersion,
    originator: meta.originator,
    source: meta.source,
    threadSource: meta.threadSource,
    gitInfo: git ?? meta.git,
    turns,
  };
}

export function openedView(thread: CodexThread, turns: Turn[], call: Call): OpenedThread {
  const { settings } = thread;
  const { activePermissionProfile, collaborationMode } = settingsView(settings);
  return {
    thread: threadViewer(call)(thread.summary, turns),
    model: settings.model,
    modelProvider: settings.provider.id,
    serviceTier: settings.serviceTier,
    cwd: settings.cwd,
    instructionSources: thread.instructionSources(),
    approvalPolicy: settings.approvalPolicy,
    approvalsReviewer: "user",
    sandbox: settings.sandbox,
    activePermissionProfile,
    reasoningEffort: settings.effort,
    collaborationMode,
  };
}
