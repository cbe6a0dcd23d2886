import type { Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";

const DEFAULT_TIMEOUT_MS = 60 * 60 * 1000;
const STOP_NOTE = "The user stopped the command.";

export const threadShellHandlers = {
  async "thread/shellCommand"({ threadId, command, timeoutMs }, { threads, connection }) {
    const thread = threads.get(threadId);
    await thread.runShell(command, timeoutMs ?? DEFAULT_TIMEOUT_MS);
    return connection.takesExtensions ? { turnId: thread.latestTurnId } : {};
  },

  "thread/backgroundTerminals/list"(params, { threads, connection }) {
    const sessions = threads.get(params.threadId).commands.running();
    const entries = sessions.map(({ id, item, lastOutput, running }) => ({
      itemId: item.id,
      processId: String(id),
      command: item.command,
      cwd: item.cwd,
      ...(connection.takesExtensions && { lastOutput, hasEnded: !running }),
    }));
    return pageOf(entries, params, ({ processId }) => processId);
  },

  "thread/backgroundTerminals/detach"({ threadId }, { threads }) {
    const sessions = threads.get(threadId).commands.running();
    return { itemIds: sessions.filter((session) => session.detach()).map(({ itemId }) => itemId) };
  },

  async "thread/backgroundTerminals/terminate"({ threadId, processId }, { threads }) {
    const sessions = threads.get(threadId).commands.running();
    const session = sessions.find(({ id }) => String(id) === processId);
    await session?.stop(STOP_NOTE);
    return { terminated: session !== undefined };
  },

  async "thread/backgroundTerminals/clean"({ threadId }, { threads }) {
    await threads.get(threadId).commands.stopAll();
  },
} satisfies Partial<Handlers>;
