import { plainText } from "@codex/ui-model/terminal";
import { narrowed, promptSuggestions, skillSuggestions } from "./add-on-suggestions.ts";
import type { ChatWith } from "./chat-context.ts";
import { commandNamed, COMMANDS } from "./commands/index.ts";
import type { CompletionSource, Suggestion } from "./composer/completion.ts";

/** Lower is better. Null if no name holds the query. */
function matchRank(names: string[], query: string): number | null {
  if (names.includes(query)) return 0;
  if (names.some((name) => name.startsWith(query))) return 1;
  return names.some((name) => name.includes(query)) ? 2 : null;
}

function commandSuggestions(query: string): Suggestion[] {
  const matches = COMMANDS.flatMap(({ name, aliases = [], summary }) => {
    const rank = matchRank([name, ...aliases], query);
    return rank === null ? [] : [{ name, summary, rank }];
  });
  return matches
    .sort((a, b) => a.rank - b.rank)
    .map(({ name, summary }) => ({ text: `/${name}`, label: `/${name}`, detail: summary }));
}

async function fileSuggestions(chat: ChatWith<"client" | "renderContext">, query: string): Promise<Suggestion[]> {
  const { files } = await chat.client.request("fuzzyFileSearch", {
    query,
    roots: [chat.renderContext.cwd],
    cancellationToken: "mention",
  });
  return files.map(({ path }) => ({
    label: path,
    text: /\s/.test(path) ? JSON.stringify(plainText(path)) : plainText(path),
  }));
}

export function completionSources(chat: ChatWith<"client" | "renderContext">): CompletionSource[] {
  const skills = skillSuggestions(chat);
  const prompts = promptSuggestions(chat, (name) => commandNamed(name) !== undefined);
  return [
    {
      pattern: /^\/([\w:-]*)$/,
      submits: true,
      suggest: (query) => commandSuggestions(query.toLowerCase()),
      suggestMore: async (query) => narrowed(await prompts(), query),
    },
    // Capitals and digits are left alone: they begin a variable or an amount.
    {
      pattern: /(?<=^|\s)\$((?:[a-z][\w:-]*)?)$/,
      submits: false,
      suggest: async (query) => narrowed(await skills(), query),
    },
    { pattern: /(?<=^|\s)@(\S+)$/, submits: false, suggest: (query) => fileSuggestions(chat, query) },
  ];
}
