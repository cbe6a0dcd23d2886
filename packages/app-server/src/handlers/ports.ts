import type { Handlers } from "../handler.ts";

export const portHandlers = {
  async "thread/ports/list"({ threadId }, { threads, capabilities }) {
    return { data: await capabilities.ports.of(threads.get(threadId)).list() };
  },

  "thread/ports/forward"({ threadId, port }, { threads, capabilities }) {
    return capabilities.ports.of(threads.get(threadId)).forward(port);
  },

  "thread/ports/close"({ threadId, port }, { threads, capabilities }) {
    return { closed: capabilities.ports.of(threads.get(threadId)).stopForwarding(port) };
  },
} satisfies Partial<Handlers>;
