import type { AppServerClient } from "@codex/app-server-client/browser";
import { type ServerPort, serverPortText, UserError } from "@codex/protocol";

export interface PortsView {
  tell(text: string): void;
  /** Shows the servers. Gives the port that the user chose to open, if any. */
  list(servers: ServerPort[]): Promise<number | null> | null;
}

/** `/ports`, `/ports 3000` or `/ports close 3000`. */
export async function runPortsCommand(
  client: AppServerClient,
  threadId: string,
  argument: string,
  view: PortsView,
): Promise<void> {
  const [written, close, digits] = /^(?:(close\s+)?:?(\d{1,5}))?$/i.exec(argument) ?? [];
  if (written === undefined) throw new UserError("Give a port, as in /ports 3000 or /ports close 3000.");
  if (close) {
    const { closed } = await client.request("thread/ports/close", { threadId, port: Number(digits) });
    return view.tell(`Port ${digits} ${closed ? "is no longer" : "was not"} forwarded.`);
  }
  const { data } = await client.request("thread/ports/list", { threadId });
  if (!digits && data.length === 0) return view.tell("No server listens in the sandbox.");
  const port = digits ? Number(digits) : await view.list(data);
  if (port === null) return;
  const known = data.find((each) => each.port === port);
  // A new address comes as a notification, which every client of the thread shows.
  if (known?.url) view.tell(serverPortText(known, ""));
  else await client.request("thread/ports/forward", { threadId, port });
}
