import { addWritableFolder } from "@codex/core";
import type { Handlers } from "../handler.ts";
import { followLateSetup } from "../setup/late-setup.ts";

export const turnHandlers = {
  async "turn/start"(params, { threads, subscriptions, connection, services }) {
    const thread = threads.get(params.threadId);
    subscriptions.subscribe(thread.id, connection);
    if (!params.model && !params.modelProvider) await followLateSetup(thread, services);
    return { turn: await thread.send(params) };
  },

  async "turn/steer"(params, { threads }) {
    await threads.get(params.threadId).steer(params.expectedTurnId, params);
    return { turnId: params.expectedTurnId };
  },

  async "turn/message/check"({ threadId, clientUserMessageId: id }, { threads }) {
    if (threads.find(threadId)?.activeTurn?.hasReceived(id)) return { isReceived: true };
    const items = (await threads.read(threadId, true)).turns.flatMap((turn) => turn.items);
    return { isReceived: items.some((item) => item.type === "userMessage" && item.clientId === id) };
  },

  "turn/interrupt"({ threadId, turnId, withdrawMessages }, { threads }) {
    threads.get(threadId).interrupt(turnId, withdrawMessages ?? []);
  },

  async "review/start"({ threadId, target, limits, needsFindings }, { threads, subscriptions, connection, services }) {
    const thread = threads.get(threadId);
    subscriptions.subscribe(thread.id, connection);
    await followLateSetup(thread, services);
    return { turn: await thread.review(target, limits ?? {}, needsFindings ?? false), reviewThreadId: thread.id };
  },

  async "thread/settings/update"(params, { threads }) {
    await threads.get(params.threadId).updateSettings(params);
  },

  "thread/directory/add": ({ threadId, path }, { threads, services }) => ({
    path: addWritableFolder(threads.get(threadId), path, services.codexHome),
  }),

  "collaborationMode/list": () => ({
    data: [
      { name: "Plan", mode: "plan" },
      { name: "Default", mode: "default" },
    ],
  }),
} satisfies Partial<Handlers>;
