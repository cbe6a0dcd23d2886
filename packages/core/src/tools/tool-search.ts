import { isToolCall, lazy } from "@codex/protocol";
import { defineTool, type Tool, ToolError } from "@codex/tools";
import * as z from "zod";
import type { History } from "../history.ts";

const DEFAULT_LIMIT = 5;
const MAX_LISTED_CHARACTERS = 3000;

const SearchInput = lazy(() =>
  z.object({
    query: z.string().describe("Names of tools, or words for what you need."),
    limit: z.number().int().positive().optional(),
  }),
);

function words(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
}

/** Tools that the query names, or else those whose name and description share most words with it. */
function search(tools: Tool[], query: string, limit: number): Tool[] {
  const named = tools.filter(({ name }) => query.split(/[\s,]+/).includes(name));
  if (named.length > 0) return named;
  const hits = (text: string): number => words(query).filter((word) => text.toLowerCase().includes(word)).length;
  const scored = tools.map((tool) => ({ tool, score: 3 * hits(tool.name) + hits(tool.description) }));
  const best = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return best.slice(0, limit).map(({ tool }) => tool);
}

/** Where not all names fit, each family, such as `a__b__`, gets an equal share, so that none goes unseen. */
function listingOf(names: string[]): string {
  const whole = names.join(", ");
  if (whole.length <= MAX_LISTED_CHARACTERS) return whole;
  const families = new Map<string, string[]>();
  for (const name of names) {
    const family = /^.+?__.+?__/.exec(name)?.[0] ?? name;
    families.set(family, [...(families.get(family) ?? []), name]);
  }
  const share = MAX_LISTED_CHARACTERS / families.size;
  const listed = [...families].map(([family, members]) => {
    if (members.length === 1) return members.join("");
    const endings = members.map((name) => name.slice(family.length));
    return `${family}{${cutList(endings.join(", "), share - family.length - "{ and more}, ".length)}}`;
  });
  return cutList(listed.join(", "), MAX_LISTED_CHARACTERS);
}

function cutList(list: string, length: number): string {
  return list.length <= length ? list : `${list.slice(0, Math.max(0, list.lastIndexOf(",", length)))} and more`;
}

/** The names of the tools that a model has been shown or has called. In a resumed thread, these count as loaded. */
export function toolsUsedIn({ items, prefixes }: History): Set<string> {
  const listed = [...prefixes.values()].flatMap(({ tools }) => tools);
  const defined = items.flatMap((item) => (item.type === "message" && item.tools) || []);
  return new Set([...listed, ...defined, ...items.filter(isToolCall)].map(({ name }) => name));
}

/** Lists `deferred` by name, and adds those that the model asks for to `loaded`. */
export function toolSearch(deferred: Tool[], loaded: Set<string>): Tool {
  const listing = listingOf(deferred.map(({ name }) => name));
  return defineTool({
    name: "tool_search",
    description: `Load more tools, which you can then call: ${listing}.`,
    input: SearchInput,
    readOnly: true,
    prepare: ({ query, limit = DEFAULT_LIMIT }) => ({
      access: { kind: "none" },
      run() {
        const found = search(deferred, query, limit);
        if (found.length === 0) throw new ToolError(`No tool matches. There are: ${listing}.`);
        for (const { name } of found) loaded.add(name);
        return { text: `Loaded: ${found.map(({ name }) => name).join(", ")}.` };
      },
    }),
  });
}
