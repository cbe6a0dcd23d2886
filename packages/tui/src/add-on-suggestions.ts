import { plainText } from "@codex/ui-model/terminal";
import { clockMs } from "@codex/protocol";
import type { ChatWith } from "./chat-context.ts";
import type { Suggestion } from "./composer/completion.ts";

const FRESH_MS = 2000;

/** Looks a list up again only when it has aged, so that a word being typed costs one search. */
function briefly(lookUp: () => Promise<Suggestion[]>): () => Suggestion[] | Promise<Suggestion[]> {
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

export function skillSuggestions(
  chat: ChatWith<"client" | "renderContext">,
): () => Suggestion[] | Promise<Suggestion[]> {
  return briefly(async () => {
    const { data } = await chat.client.request("skills/list", { cwds: [chat.renderContext.cwd] });
    const skills = data.flatMap((entry) => entry.skills).filter(({ enabled }) => enabled);
    return skills
      .filter(({ name }, index) => skills.findIndex((first) => first.name === name) === index)
      .map(({ name, shortDescription, description }) => suggestion(`$${name}`, shortDescription ?? description));
  });
}

/** A prompt with the name of one of our commands is `/prompts:NAME`. */
export function promptSuggestions(
  chat: ChatWith<"client" | "renderContext">,
  isCommand: (name: string) => boolean,
): () => Suggestion[] | Promise<Suggestion[]> {
  return briefly(async () => {
    const { data } = await chat.client.request("prompts/list", { cwd: chat.renderContext.cwd });
    return data.map(({ name, argumentHint, description }) => ({
      ...suggestion(
        isCommand(name) ? `/prompts:${name}` : `/${name}`,
        argumentHint ? `${argumentHint} ${description}` : description,
      ),
      takesMore: argumentHint !== null,
    }));
  });
}

/** Those that hold `query` after their sign, and first those that begin with it. */
export function narrowed(suggestions: Suggestion[], query: string): Suggestion[] {
  const position = ({ text }: Suggestion): number => text.toLowerCase().indexOf(query.toLowerCase(), 1);
  return suggestions
    .filter((each) => position(each) > 0)
    .sort((a, b) => position(a) - position(b) || a.text.length - b.text.length);
}
