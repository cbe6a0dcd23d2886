import type { AppServerClient } from "@codex/app-server-client";
import { errorMessage, type NotificationParams, serverPortText } from "@codex/protocol";

/** Tells of the sandbox's servers on stderr, and forwards those that `--forward-port` names as soon as they listen. */
export function followPorts(
  { threadId, news }: NotificationParams<"thread/ports/changed">,
  wanted: number[],
  client: AppServerClient,
  say: (line: string) => void,
): void {
  for (const server of news) {
    const { port, url } = server;
    if (url !== null || !wanted.includes(port)) say(serverPortText(server, `--forward-port ${port}`));
    else client.request("thread/ports/forward", { threadId, port }).catch((error: unknown) => say(errorMessage(error)));
  }
}
