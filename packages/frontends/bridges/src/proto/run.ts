import { type AppServerClient, threadOptions } from "@codex/app-server-client";
import { describeIssues, errorMessage, isRecord, type Notification } from "@codex/protocol";
import { type BridgeOptions, readMessages, runBridge } from "../bridge.ts";
import { emit, ProtoSession } from "./session.ts";
import { Submission } from "./submissions.ts";

async function openSession(client: AppServerClient, options: BridgeOptions): Promise<ProtoSession> {
  // What is said while the thread opens waits, because `session_configured` comes first.
  const early: Notification[] = [];
  const stopHolding = client.onNotification((notification) => early.push(notification));
  const { thread, model } = await client.request("thread/start", threadOptions(options, options.cwd));
  stopHolding();
  emit("", { type: "session_configured", session_id: thread.id, model });
  const session = new ProtoSession(client, thread.id);
  for (const notification of early) session.receive(notification);
  client.onNotification((notification) => session.receive(notification));
  return session;
}

/** True if the submission was `shutdown`. */
async function carryOut(session: ProtoSession, message: unknown): Promise<boolean> {
  const id = isRecord(message) && typeof message.id === "string" ? message.id : "";
  const parsed = Submission().safeParse(message);
  if (!parsed.success) {
    emit(id, { type: "error", message: `This is not a submission: ${describeIssues(parsed.error)}` });
    return false;
  }
  await session
    .submit(parsed.data)
    .catch((error: unknown) => emit(id, { type: "error", message: errorMessage(error) }));
  if (parsed.data.op.type !== "shutdown") return false;
  emit(id, { type: "shutdown_complete" });
  return true;
}

/** Resolves after `shutdown`, or once the input and the task that it started have both ended. */
function serve(session: ProtoSession): Promise<void> {
  return new Promise((resolve) => {
    let isShutDown = Promise.resolve(false);
    const enqueue = (step: () => Promise<boolean>): void => {
      isShutDown = isShutDown.then((already) => already || step());
      void isShutDown.then((now) => now && resolve());
    };
    const inputEnded = readMessages({
      message: (message) => enqueue(() => carryOut(session, message)),
      refused: (message) => emit("", { type: "error", message }),
    });
    void inputEnded.then(() => enqueue(() => session.finishUnattended().then(() => true)));
  });
}

export function runProto(options: BridgeOptions): Promise<void> {
  return runBridge("codex_proto", options, async (client) => serve(await openSession(client, options)));
}
