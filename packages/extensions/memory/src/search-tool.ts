import { statSync } from "node:fs";
import type { Config } from "@codex/config";
import { isWithin, realPath } from "@codex/host";
import { fileErrorReason, lazy } from "@codex/protocol";
import type { ThreadStore } from "@codex/state";
import { type CallContext, defineTool, shownAction, type Tool, ToolError } from "@codex/tools";
import * as z from "zod";
import type { DocumentIndex } from "./document-index.ts";
import { searchTable } from "./fts-table.ts";
import { anyWordOf } from "./query.ts";
import { memoryLine } from "./recall.ts";
import type { MemoryStore, Place } from "./store.ts";

const MAX_HIT_LENGTH = 1500;

const SearchInput = lazy(() =>
  z.strictObject({
    query: z.string().describe("A few words. A past thread must have all of them in one message."),
    source: z.string().optional().describe("memories, threads, or a knowledge base. Default: all."),
    limit: z.int().min(1).max(50).optional().describe("For each source. Default 5."),
  }),
);

export interface Sources {
  memories: MemoryStore;
  threads: ThreadStore;
  documents: DocumentIndex;
}

type Search = (query: string, limit: number, context: CallContext) => string[] | Promise<string[]>;

function pastThreads(threads: ThreadStore, place: () => Place): Search {
  return async (query, limit) => {
    const snippets = await threads.search(query);
    const { threadId, project } = place();
    return (await threads.list(false))
      .filter(
        ({ meta }) =>
          snippets.has(meta.id) && !meta.parent && meta.id !== threadId && isWithin(project, realPath(meta.cwd)),
      )
      .sort((a, b) => b.updatedAtMs - a.updatedAtMs)
      .slice(0, limit)
      .map(
        ({ meta, updatedAtMs }) =>
          `- ${new Date(updatedAtMs).toISOString().slice(0, 10)}, ${meta.id}: ${snippets.get(meta.id)}`,
      );
  };
}

function knowledgeBase({ path: given, table }: { path: string; table?: string }, documents: DocumentIndex): Search {
  return async (text, limit, { isHidden }) => {
    const [path, query] = [realPath(given), anyWordOf(text)];
    if (query === null || isHidden(path)) return [];
    if (!statSync(path).isDirectory()) return searchTable(path, table, query, limit).map((row) => `- ${row}`);
    const passages = await documents.search(path, query, limit, isHidden);
    return passages.map((passage) => `${passage.path}:${passage.line}\n${passage.text.trim()}`);
  };
}

export function memorySearchTool({ memories, threads, documents }: Sources, config: Config, place: () => Place): Tool {
  const bases = Object.entries(config.knowledge_bases ?? {});
  const searches = new Map<string, Search>([
    ["memories", (query, limit) => memories.matching(query, place(), limit).map(memoryLine)],
    ["threads", pastThreads(threads, place)],
    ...bases.map(([id, base]) => [id, knowledgeBase(base, documents)] as const),
  ]);
  const described = bases.map(([id, { description }]) => (description ? `${id} (${description})` : id));
  const andBases = bases.length > 0 ? `, and the knowledge bases ${described.join(", ")}` : "";
  return defineTool({
    name: "memory_search",
    description: `Search saved memories and this project's past threads${andBases}.`,
    input: SearchInput,
    readOnly: true,
    deferred: bases.length === 0,
    prepare(input, context) {
      const chosen = [...searches].filter(([name]) => name === (input.source ?? name));
      if (chosen.length === 0)
        throw new ToolError(`There is no such source. Use one of: ${[...searches.keys()].join(", ")}.`);
      return shownAction({ tool: "memory_search", input, access: { kind: "none" } }, context, async () => {
        const parts: string[] = [];
        for (const [name, search] of chosen) {
          try {
            const hits = await search(input.query, input.limit ?? 5, context);
            if (hits.length > 0)
              parts.push([`## ${name}`, ...hits.map((hit) => hit.slice(0, MAX_HIT_LENGTH))].join("\n"));
          } catch (error) {
            parts.push(`## ${name}\nIt cannot be searched: ${fileErrorReason(error)}.`);
          }
        }
        return { text: parts.join("\n\n") || "Nothing matches. Try fewer or other words." };
      });
    },
  });
}
