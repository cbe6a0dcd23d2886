import { matchingSuggestions } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import { clockMs, mentionOf } from "@codex/protocol";
import type { ChatWith } from "./chat-context.ts";
import { commandNamed, COMMANDS } from "./commands/index.ts";
import type { CompletionSource, Suggestion } from "./composer/completion.ts";

type CachedList = () => Suggestion[] | Promise<Suggestion[]>;

const FRESH_MS = 2000;

/** Looks a list up again only when it has aged, so that a word being typed costs one search. */
function cached(lookUp: () => Promise<Suggestion[]>): CachedList {
  let known: Suggestion[] = [];
  let knownAt = -Infinity;
  const refresh = async (): Promise<Suggestion[]> => {
    known = await lookUp().catch(() => []);
    knownAt = clockMs();
    return known;
  };
  return () => (clockMs() - knownAt < FRESH_MS ? known : refresh());
}

function suggestion(word: string, detail: string): Suggestion {
  return { text: plainText(word), label: word, detail };
}

function skillSuggestions(chat: ChatWith<"client" | "renderContext">): CachedList {
  return cached(async () => {
    const { data } = await chat.client.request("skills/list", { cwds: [chat.renderContext.cwd] });
    const skills = data.flatMap((entry) => entry.skills).filter(({ enabled }) => enabled);
    return skills
      .filter(({ name }, index) => skills.findIndex((first) => first.name === name) === index)
      .map(({ name, shortDescription, description }) => suggestion(`$${name}`, shortDescription ?? description));
  });
}

/** A prompt with the name of one of our commands is `/prompts:NAME`. */
function promptSuggestions(chat: ChatWith<"client" | "renderContext">): CachedList {
  return cached(async () => {
    const { data } = await chat.client.request("prompts/list", { cwd: chat.renderContext.cwd });
    return data.map(({ name, argumentHint, description }) => ({
      ...suggestion(
        commandNamed(name) ? `/prompts:${name}` : `/${name}`,
        argumentHint ? `${argumentHint} ${description}` : description,
      ),
      takesMore: argumentHint !== null,
    }));
  });
}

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
    listsTopLevel: true,
  });
  return files.map(({ path }) => ({ label: path, text: mentionOf(plainText(path)) }));
}

export function completionSources(chat: ChatWith<"client" | "renderContext">): CompletionSource[] {
  const skills = skillSuggestions(chat);
  const prompts = promptSuggestions(chat);
  return [
    {
      pattern: /^\/([\w:-]*)$/,
      submits: true,
      suggest: (query) => commandSuggestions(query.toLowerCase()),
      suggestMore: async (query) => matchingSuggestions(await prompts(), query),
    },
    // Capitals and digits are left alone: they begin a variable or an amount.
    {
      pattern: /(?<=^|\s)\$((?:[a-z][\w:-]*)?)$/,
      submits: false,
      suggest: async (query) => matchingSuggestions(await skills(), query),
    },
    // A name with a range or in quotes is finished.
    { pattern: /(?<=^|\s)@([^\s:"]*)$/, submits: false, suggest: (query) => fileSuggestions(chat, query) },
  ];
}
