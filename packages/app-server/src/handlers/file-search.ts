import { errorMessage, UserError } from "@codex/protocol";
import { FileSearch } from "@codex/tools";
import type { Connection } from "../connection.ts";
import type { Handlers } from "../handler.ts";
import { stateOf } from "../state-of.ts";

const searchOf = stateOf((connection: Connection) => new FileSearch(connection.closed));
/** The roots of each session. */
const sessionsOf = stateOf(() => new Map<string, string[]>());

const sessionToken = (sessionId: string): string => `session ${sessionId}`;

async function searchInSession(sessionId: string, query: string, connection: Connection): Promise<void> {
  const roots = sessionsOf(connection).get(sessionId);
  if (!roots) return;
  try {
    const files = await searchOf(connection).search(query, roots, sessionToken(sessionId));
    if (!files) return;
    connection.notify({ method: "fuzzyFileSearch/sessionUpdated", params: { sessionId, query, files } });
  } catch (error) {
    connection.notify({ method: "warning", params: { threadId: null, message: errorMessage(error) } });
  }
  connection.notify({ method: "fuzzyFileSearch/sessionCompleted", params: { sessionId } });
}

export const fileSearchHandlers = {
  async fuzzyFileSearch({ query, roots, cancellationToken }, { connection }) {
    const token = cancellationToken == null ? null : `request ${cancellationToken}`;
    return { files: (await searchOf(connection).search(query, roots, token)) ?? [] };
  },

  "fuzzyFileSearch/sessionStart"({ sessionId, roots }, { connection, afterResponse }) {
    sessionsOf(connection).set(sessionId, roots);
    afterResponse(() => void searchInSession(sessionId, "", connection));
  },

  "fuzzyFileSearch/sessionUpdate"({ sessionId, query }, { connection, afterResponse }) {
    if (!sessionsOf(connection).has(sessionId)) {
      throw new UserError(`There is no search session "${sessionId}". Send fuzzyFileSearch/sessionStart first.`);
    }
    afterResponse(() => void searchInSession(sessionId, query, connection));
  },

  "fuzzyFileSearch/sessionStop"({ sessionId }, { connection }) {
    sessionsOf(connection).delete(sessionId);
    searchOf(connection).cancel(sessionToken(sessionId));
  },
} satisfies Partial<Handlers>;
