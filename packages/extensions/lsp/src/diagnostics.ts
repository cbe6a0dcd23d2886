import { setTimeout as sleep } from "node:timers/promises";
import { clockMs } from "@codex/protocol";
import { ToolError } from "@codex/tools";
import { type Diagnostic, Pulled, TsserverDiagnostics } from "./replies.ts";
import type { LanguageServer } from "./server.ts";
import { uriOf } from "./text.ts";

export const ERROR = 1;
const WARNING = 2;
const TSSERVER_REQUEST = "typescript.tsserverRequest";
const POLL_MS = 20;
/** A server may publish in several goes, or for files that depend on the one that changed. */
const QUIET_MS = 200;

/** typescript-language-server publishes with no version, and not at all if a clean file stays clean. So we ask. */
async function askTsserver({ connection }: LanguageServer, path: string, signal: AbortSignal): Promise<Diagnostic[]> {
  const replies = await Promise.all(
    ["syntacticDiagnosticsSync", "semanticDiagnosticsSync"].map((request) => {
      const params = { command: TSSERVER_REQUEST, arguments: [request, { file: uriOf(path) }] };
      return connection.request("workspace/executeCommand", params, TsserverDiagnostics, signal);
    }),
  );
  return replies
    .flatMap(({ body }) => body)
    .map(({ start, text, category }) => ({
      range: { start: { line: start.line - 1, character: start.offset - 1 } },
      message: text,
      severity: category === "error" ? ERROR : WARNING,
    }));
}

/** For the current text of an open document. It waits for as long as `signal` allows. */
export async function diagnosticsOf(server: LanguageServer, path: string, signal: AbortSignal): Promise<Diagnostic[]> {
  const { connection, documents } = server;
  if (connection.commands.includes(TSSERVER_REQUEST)) return askTsserver(server, path, signal);
  // A server may offer pulling only some time after its start.
  while (!connection.canPullDiagnostics) {
    const published = documents.get(path)?.published;
    if (published && clockMs() - documents.activeAt >= QUIET_MS) return published;
    if (connection.ending !== null) throw new ToolError(connection.ending);
    await sleep(POLL_MS);
    signal.throwIfAborted();
  }
  const params = { textDocument: { uri: uriOf(path) } };
  return (await connection.request("textDocument/diagnostic", params, Pulled, signal)).items;
}
