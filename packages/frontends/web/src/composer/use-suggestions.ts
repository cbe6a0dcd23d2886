// What `@`, `/` and `$` offer.
import { mentionOf } from "@codex/protocol";
import { matchingSuggestions, stillMatches } from "@codex/ui-model";
import { File, Folder, type LucideIcon, ScrollText, Sparkles } from "lucide-react";
import { COMMANDS } from "../commands/commands.ts";
import { useQuery } from "../connection/use-query.ts";
import type { WorkContext } from "../thread/work-context.ts";

export interface Suggestion {
  /** Takes the place of the word that is being typed. */
  text: string;
  label: string;
  detail?: string;
  icon: LucideIcon;
  /** It is whole, so Enter or a click runs it. */
  runs?: boolean;
}

const MAX_FILES = 12;

/** Capitals and digits after `$` are left alone: they begin a variable or an amount. A name with a range or in quotes is finished. */
export function wordBeingTyped(beforeCaret: string): string {
  const word =
    /^\/[\w:-]*$/.exec(beforeCaret) ?? /(?<=^|\s)(@[^\s:"]*|\$(?:[a-z][\w:-]*)?)$/.exec(beforeCaret.slice(-500));
  return word?.[0] ?? "";
}

export function useSuggestions(word: string, { cwd, thread }: WorkContext): Suggestion[] {
  const [sign, query] = [word.slice(0, 1), word.slice(1)];
  const search = { query, roots: [cwd], cancellationToken: "mention", listsTopLevel: true };
  const found = useQuery("fuzzyFileSearch", sign === "@" ? search : null, { keepsStale: true });
  const files = found.data?.files.filter(({ path }) => !found.isStale || stillMatches(path, query)) ?? [];
  const skills = useQuery("skills/list", sign === "$" ? { cwds: [cwd] } : null).data?.data[0]?.skills ?? [];
  const prompts = useQuery("prompts/list", sign === "/" ? { cwd } : null).data?.data ?? [];

  if (sign === "@")
    return files.slice(0, MAX_FILES).map(({ path, match_type: type }) => ({
      text: mentionOf(path),
      label: path,
      icon: type === "file" ? File : Folder,
    }));
  if (sign === "$") {
    const usable = skills.filter(({ enabled }) => enabled);
    const all = usable.map(({ name, description }) => ({
      text: `$${name}`,
      label: name,
      detail: description,
      icon: Sparkles,
    }));
    return matchingSuggestions(all, query);
  }
  if (sign !== "/") return [];
  const commands = COMMANDS.filter(({ needsThread }) => thread ?? !needsThread).map(
    ({ name, title, icon, argument }) => ({
      text: `/${name}`,
      label: `/${name} ${argument ?? ""}`,
      detail: title,
      icon,
      runs: argument === undefined || name === query,
    }),
  );
  const saved = prompts.map(({ name, description }) => {
    const text = COMMANDS.some((command) => command.name === name) ? `/prompts:${name}` : `/${name}`;
    return { text, label: text, detail: description, icon: ScrollText };
  });
  return matchingSuggestions([...commands, ...saved], query);
}
