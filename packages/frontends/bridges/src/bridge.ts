// What all bridges share: a client of the app-server on one side, and JSON Lines on standard input and output.
import { AppServerClient, type LaunchOptions, type OpenTransport, StopSignals } from "@codex/app-server-client";
import { errorMessage, LineSplitter, MAX_MESSAGE_MB, type Notification, RPC_ERROR, UserError } from "@codex/protocol";

export interface BridgeOptions extends LaunchOptions {
  server: OpenTransport;
}

export interface InputEvents {
  message(message: unknown): void;
  /** For a line that cannot be read. The next one is read as usual. */
  refused(reason: string): void;
}

export function writeMessage(message: object): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}

export function refuseAsJsonRpc(message: string, code: number = RPC_ERROR.parse): void {
  writeMessage({ jsonrpc: "2.0", id: null, error: { code, message } });
}

/** Resolves at the end of standard input. */
export function readMessages(events: InputEvents): Promise<void> {
  const lines = new LineSplitter({
    tooLong: () => events.refused(`A message was larger than ${MAX_MESSAGE_MB} MB, so it was skipped.`),
    line(text) {
      let message: unknown;
      try {
        message = JSON.parse(text);
      } catch (error) {
        return events.refused(`This is not valid JSON: ${errorMessage(error)}`);
      }
      events.message(message);
    },
  });
  process.stdin.on("data", (chunk: Buffer) => lines.push(chunk));
  return new Promise((resolve) => {
    process.stdin.on("error", () => resolve());
    process.stdin.on("end", () => {
      lines.end();
      resolve();
    });
  });
}

/** What the user should be told of, if this notification is such a thing. */
export function warningIn({ method, params }: Notification): string | null {
  if (method === "warning") return params.message;
  if (method === "configWarning") return params.summary;
  return method === "error" && params.willRetry ? `Retrying: ${params.error.message}` : null;
}

/** Runs `serve` until it returns or a signal comes. Throws a `UserError` if the app-server is lost. */
export async function runBridge(
  name: string,
  { server }: BridgeOptions,
  serve: (client: AppServerClient) => Promise<void>,
): Promise<void> {
  const { stop } = new StopSignals();
  const stopped = new Promise<void>((resolve) => stop.addEventListener("abort", () => resolve()));
  const optOut = ["turn/diff/updated", "item/commandExecution/outputDelta"];
  const client = await AppServerClient.connect(server, { name, optOut });
  const running = new Map<string, string>();
  client.onNotification(({ method, params }) => {
    if (method === "turn/started") running.set(params.threadId, params.turn.id);
    if (method === "turn/completed") running.delete(params.threadId);
  });
  try {
    const loss = await Promise.race([serve(client), stopped, client.lost]);
    if (typeof loss === "string") throw new UserError(loss);
  } finally {
    // A remote server would go on with them.
    await Promise.allSettled(
      [...running].map(([threadId, turnId]) => client.request("turn/interrupt", { threadId, turnId })),
    );
    await client.close();
  }
}
