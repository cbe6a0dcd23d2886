import { basename, isAbsolute } from "node:path";
import type { RuleDecision, RuleMatch } from "@codex/protocol";
import type { Words } from "../shell/parse.ts";

export interface PrefixRule {
  /** For each leading word, the spellings that match. */
  pattern: string[][];
  decision: RuleDecision;
  justification?: string;
}

export interface Rules {
  prefixes: PrefixRule[];
  /** Where a program may be, for its full path to count as its name. */
  programs: { name: string; paths: string[] }[];
  hosts: { host: string; decision: "allow" | "prompt" | "deny" }[];
}

export const NO_RULES: Rules = { prefixes: [], programs: [], hosts: [] };

export function joinRules(all: Rules[]): Rules {
  return {
    prefixes: all.flatMap(({ prefixes }) => prefixes),
    programs: all.flatMap(({ programs }) => programs),
    hosts: all.flatMap(({ hosts }) => hosts),
  };
}

export function fits({ pattern }: Pick<PrefixRule, "pattern">, words: Words): boolean {
  return pattern.every((spellings, index) => spellings.some((spelling) => spelling === words[index]));
}

/** Null if the rules do not say where this program is. */
export function isListedPath({ programs }: Rules, path: string): boolean | null {
  return programs.findLast(({ name }) => name === basename(path))?.paths.includes(path) ?? null;
}

/** The rules that one command's words match. With `byName`, a program's full path falls back on its name. */
export function matchingRules(rules: Rules, words: string[], byName: boolean): RuleMatch[] {
  const matches = (tried: string[], resolvedProgram?: string): RuleMatch[] =>
    rules.prefixes
      .filter((rule) => fits(rule, tried))
      .map(({ pattern, decision, justification }) => ({
        matchedPrefix: tried.slice(0, pattern.length),
        decision,
        resolvedProgram,
        justification,
      }));
  const [program = "", ...args] = words;
  const exact = matches(words);
  const fallsBack = byName && exact.length === 0 && isAbsolute(program) && isListedPath(rules, program) !== false;
  return fallsBack ? matches([basename(program), ...args], program) : exact;
}

export function strictest(decisions: RuleDecision[]): RuleDecision | undefined {
  return (["forbidden", "prompt", "allow"] as const).find((decision) => decisions.includes(decision));
}

/** The line that allows commands which begin with `words`. */
export function allowingRule(words: string[]): string {
  return `prefix_rule(pattern=[${words.map((word) => JSON.stringify(word)).join(", ")}], decision="allow")`;
}
