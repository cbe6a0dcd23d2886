import { resolve } from "node:path";
import { deniedByOthers } from "@codex/core";
import { realPath } from "@codex/host";
import { errorMessage, type FuzzyFileSearchResult, type ParsedParams, UserError } from "@codex/protocol";
import { FileSearch } from "@codex/tools";
import type { Connection } from "../connection.ts";
import type { Call, Handlers } from "../handler.ts";
import { stateOf } from "../state-of.ts";
import { configAt } from "./config.ts";

const searchOf = stateOf((connection: Connection) => new FileSearch(connection.closed));
/** The roots of each session. */
const sessionsOf = stateOf(() => new Map<string, string[]>());

const sessionToken = (sessionId: string): string => `session ${sessionId}`;

/** Leaves out what another agent's rules deny. A broken config does not stop a search for names. */
async function search(
  { query, roots, listsTopLevel }: ParsedParams<"fuzzyFileSearch">,
  token: string | null,
  call: Call,
): Promise<FuzzyFileSearchResult[] | null> {
  const tests = roots.map((root) => configAt(root, call.services).then(deniedByOthers, () => null));
  const denials = Promise.all(tests);
  const files = await searchOf(call.connection).search(query, roots, token);
  if (files && query.trim() === "" && !listsTopLevel) return [];
  const isDenied = await denials;
  return files && files.filter(({ root, path }) => !isDenied[roots.indexOf(root)]?.(resolve(realPath(root), path)));
}

async function searchInSession(sessionId: string, query: string, call: Call): Promise<void> {
  const { connection } = call;
  const roots = sessionsOf(connection).get(sessionId);
  if (!roots) return;
  try {
    const files = await search({ query, roots }, sessionToken(sessionId), call);
    if (!files) return;
    connection.notify({ method: "fuzzyFileSearch/sessionUpdated", params: { sessionId, query, files } });
  } catch (error) {
    connection.notify({ method: "warning", params: { threadId: null, message: errorMessage(error) } });
  }
  connection.notify({ method: "fuzzyFileSearch/sessionCompleted", params: { sessionId } });
}

export const fileSearchHandlers = {
  async fuzzyFileSearch(params, call) {
    const { cancellationToken } = params;
    const token = cancellationToken == null ? null : `request ${cancellationToken}`;
    return { files: (await search(params, token, call)) ?? [] };
  },

  "fuzzyFileSearch/sessionStart"({ sessionId, roots }, call) {
    const { connection, afterResponse } = call;
    sessionsOf(connection).set(sessionId, roots);
    afterResponse(() => void searchInSession(sessionId, "", call));
  },

  "fuzzyFileSearch/sessionUpdate"({ sessionId, query }, call) {
    const { connection, afterResponse } = call;
    if (!sessionsOf(connection).has(sessionId)) {
      throw new UserError(`There is no search session "${sessionId}". Send fuzzyFileSearch/sessionStart first.`);
    }
    afterResponse(() => void searchInSession(sessionId, query, call));
  },

  "fuzzyFileSearch/sessionStop"({ sessionId }, { connection }) {
    sessionsOf(connection).delete(sessionId);
    searchOf(connection).cancel(sessionToken(sessionId));
  },
} satisfies Partial<Handlers>;
