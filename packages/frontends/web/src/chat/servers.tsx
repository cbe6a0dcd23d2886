import { type ServerPort, serverPortText } from "@codex/protocol";
import { runPortsCommand } from "@codex/ui-model";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { currentClient, request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { notify } from "../state/toasts.ts";
import { Button, IconButton } from "../ui/buttons.tsx";

function Server({ threadId, server }: { threadId: string; server: ServerPort }): ReactNode {
  const { port, url, isForwarded, isListening } = server;
  const ask = (method: "thread/ports/forward" | "thread/ports/close") => (): unknown =>
    request(method, { threadId, port });
  if (url === null) {
    return (
      <Button
        label={`Open port ${port}`}
        title="A server listens on it in the sandbox"
        onClick={ask("thread/ports/forward")}
      />
    );
  }
  return (
    <span className="row">
      Port {port}:
      <a href={url} target="_blank" rel="noreferrer">
        {url}
      </a>
      {!isListening && "(its server has ended)"}
      {isForwarded && <IconButton icon={X} label={`Close port ${port}`} onClick={ask("thread/ports/close")} />}
    </span>
  );
}

/** The servers that the thread's commands have started. */
export function Servers({ threadId }: { threadId: string }): ReactNode {
  const ports = useQuery("thread/ports/list", { threadId }, { refreshOn: ["thread/ports/changed"] }).data?.data ?? [];
  if (ports.length === 0) return null;
  return (
    <div className="row" role="group" aria-label="Servers">
      {ports.map((server) => (
        <Server key={server.port} threadId={threadId} server={server} />
      ))}
    </div>
  );
}

/** `/ports`. What it opens or closes shows among the servers. */
export function showPorts(threadId: string, argument: string): Promise<void> {
  return runPortsCommand(currentClient(), threadId, argument, {
    tell: (text) => notify("info", text),
    list(servers) {
      notify("info", servers.map((server) => serverPortText(server, "Its button above the composer")).join(" "));
      return null;
    },
  });
}
