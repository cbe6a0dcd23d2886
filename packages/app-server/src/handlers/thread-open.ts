import { type CodexThread, type ClientOrigin, type OpenResult, settingsView } from "@codex/core";
import { type OpenedThread, type ParsedParams, textMessage, ThreadOptions } from "@codex/protocol";
import { missedBy, withoutNotices } from "../catch-up.ts";
import type { Call, Handlers } from "../handler.ts";
import { takeFoundLine } from "../other-agents.ts";
import { openedView } from "../thread-view.ts";
import { noteRewind, turnIdsForRewind } from "./checkpoints.ts";

const STILL_RUNNING_NOTE =
  "This is a side conversation. The last task above is still being carried out in the main thread, in the same folder, " +
  "and its unfinished calls have not failed. Do not go on with that task. Answer only what the user asks from here on.";

function clientOrigin({ source, connection }: Call): ClientOrigin {
  return { source, originator: connection.name };
}

function subscribe({ thread, turns, notices, configWarnings, warnings }: OpenResult, call: Call): OpenedThread {
  const { subscriptions, connection, afterResponse } = call;
  afterResponse(() => {
    subscriptions.subscribe(thread.id, connection);
    const summary = connection.takesExtensions ? takeFoundLine(thread.setup.loaded, call.services.codexHome) : null;
    if (summary) connection.notify({ method: "configWarning", params: { summary, details: null, level: "info" } });
    for (const warning of configWarnings) connection.warnOnce(warning);
    for (const message of warnings) connection.notify({ method: "warning", params: { threadId: thread.id, message } });
    // For clients that take the mode from notifications alone.
    const threadSettings = settingsView(thread.settings);
    if (connection.takesExtensions && threadSettings.collaborationMode.mode === "plan")
      connection.notify({ method: "thread/settings/updated", params: { threadId: thread.id, threadSettings } });
    const tokenUsage = thread.usage.current;
    const turnId = turns.at(-1)?.id;
    if (tokenUsage && turnId)
      connection.notify({ method: "thread/tokenUsage/updated", params: { threadId: thread.id, turnId, tokenUsage } });
  });
  const opened = openedView(thread, turns, call);
  return connection.takesExtensions
    ? { ...opened, notices, heldItemIds: subscriptions.heldItemIds(thread.id) }
    : opened;
}

/** `thread/started` is queued first, so that it comes before all that `subscribe` has to tell. */
function announce(result: OpenResult, call: Call): OpenedThread {
  call.afterResponse(() =>
    call.subscriptions.broadcast({ method: "thread/started", params: { thread: { ...opened.thread, turns: [] } } }),
  );
  const opened = subscribe(result, call);
  return opened;
}

/** Applies the joining client's options, unless another client has the thread open. */
async function join(thread: CodexThread, options: ParsedParams<"thread/resume">, call: Call): Promise<OpenResult> {
  const { threads, subscriptions, connection } = call;
  const { attendedPolicy } = thread.settings;
  if (attendedPolicy && !options.unattended) await thread.updateSettings({ approvalPolicy: attendedPolicy });
  const hasOptions = Object.values(ThreadOptions().parse(options)).some((value) => value != null);
  const isShared = subscriptions.subscribersOf(thread.id).some((other) => other !== connection);
  if (hasOptions && !isShared) await threads.reopen(thread, options);
  const warnings = hasOptions && isShared ? ["Another client has this thread open, so it keeps its settings."] : [];
  const { turns } = await threads.read(thread.id, !options.excludeTurns);
  const notices = thread.recorder?.notices ?? [];
  return { thread, turns, notices, warnings, configWarnings: thread.setup.loaded.warnings };
}

/**
 * A thread goes on while it is read, so its notifications are held until the response has been sent. A subscribed client
 * that takes our extensions and asks for the turns starts over from them in the same way.
 */
async function joinAndCatchUp(
  thread: CodexThread,
  options: ParsedParams<"thread/resume">,
  call: Call,
): Promise<OpenResult> {
  const { subscriptions, connection } = call;
  const isSubscribed = subscriptions.subscribersOf(thread.id).includes(connection);
  if (isSubscribed && (options.excludeTurns || !connection.takesExtensions)) return join(thread, options, call);
  subscriptions.unsubscribe(thread.id, connection);
  const stopRecording = subscriptions.record(thread.id);
  try {
    const result = await join(thread, options, call);
    call.afterResponse(() => {
      const missed = missedBy(result.turns, stopRecording());
      const hasNotices = connection.takesExtensions && thread.recorder !== null;
      for (const notification of hasNotices ? withoutNotices(missed) : missed) connection.notify(notification);
    });
    return result;
  } catch (error) {
    const missed = stopRecording();
    if (isSubscribed) {
      for (const notification of missed) connection.notify(notification);
      subscriptions.subscribe(thread.id, connection);
    }
    throw error;
  }
}

export const threadOpenHandlers = {
  "thread/start": async (options, call) => announce(await call.threads.start(options, clientOrigin(call)), call),

  async "thread/fork"(options, call) {
    const result = await call.threads.fork(options, clientOrigin(call));
    if (options.ephemeral && options.keepSettings && call.threads.find(options.threadId)?.activeTurn)
      result.thread.inject([textMessage("developer", STILL_RUNNING_NOTE)]);
    // The copy exists by now, so a store that cannot be read must not fail the call. The copy's first change reports it.
    if (result.thread.recorder)
      await turnIdsForRewind(options.threadId, call)
        .then((earlier) => noteRewind(result.thread.id, earlier, call))
        .catch(() => {});
    return announce(result, call);
  },

  async "thread/resume"(options, call) {
    const loaded = call.threads.find(options.threadId);
    return subscribe(await (loaded ? joinAndCatchUp(loaded, options, call) : call.threads.resume(options)), call);
  },
} satisfies Partial<Handlers>;
