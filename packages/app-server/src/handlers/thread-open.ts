import type { Opener, Opening } from "@codex/core";
import type { OpenedThread } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { openedView, threadView } from "../thread-view.ts";

function opener({ source, connection }: Call): Opener {
  return { source, originator: connection.name };
}

function subscribe({ thread, turns, configWarnings, warnings }: Opening, call: Call): OpenedThread {
  const { audience, connection, afterResponse } = call;
  afterResponse(() => {
    audience.subscribe(thread.id, connection);
    for (const summary of configWarnings.filter((warning) => !connection.warnedOf.has(warning))) {
      connection.warnedOf.add(summary);
      connection.notify({ method: "configWarning", params: { summary, details: null } });
    }
    for (const warning of warnings) thread.channel.warn(warning);
  });
  return openedView(thread, turns);
}

function announce(opening: Opening, call: Call): OpenedThread {
  const thread = threadView(opening.thread.summary, opening.thread);
  call.afterResponse(() => call.audience.broadcast({ method: "thread/started", params: { thread } }));
  return subscribe(opening, call);
}

export const threadOpenHandlers = {
  "thread/start": async (options, call) => announce(await call.threads.start(options, opener(call)), call),
  "thread/fork": async (options, call) => announce(await call.threads.fork(options, opener(call)), call),
  "thread/resume": async (options, call) => subscribe(await call.threads.resume(options), call),
} satisfies Partial<Handlers>;
