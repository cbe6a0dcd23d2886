import { type AppOptions, startApp, type TestApp } from "./app.ts";
import { type Reply, say } from "./model/index.ts";
import type { ProjectOptions } from "./project.ts";
import type { Params } from "@codex/protocol";
import { until } from "./until.ts";

/** Has the model make `calls` one after another in one turn, and returns what it was told. */
export async function makeCalls(
  calls: Reply[],
  {
    thread,
    waitMs = 60_000,
    ...options
  }: ProjectOptions & AppOptions & { thread?: Params<"thread/start">; waitMs?: number } = {},
): Promise<{ app: TestApp; told: string[] }> {
  const app = await startApp({ ...options, replies: [...calls, say("Done.")] });
  const { turnId } = await app.startTurn(await app.startThread(thread), "go");
  await until(() => app.seen("turn/completed").some(({ turn }) => turn.id === turnId), "the turn", waitMs);
  return { app, told: app.model.requests.at(-1)?.toolResults ?? [] };
}
