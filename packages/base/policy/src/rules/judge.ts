// What the rules say of a whole script.
import { basename } from "node:path";
import { withoutLeadingOptions } from "../shell/leading-options.ts";
import { isSystemProgram, type Script, type Words } from "../shell/parse.ts";
import { isWrapper, withWrapped } from "../shell/wrapped.ts";
import { fits, isListedPath, type PrefixRule, type Rules } from "./rules.ts";

/** A saved prefix of only one of these would allow anything. */
const TOO_BROAD =
  /^((ba|z|da|fi|k|t?c|pw)?sh|(python|pypy)[\d.]*|node|deno|bun|perl|ruby|php|lua|osascript|npx|git|rm|eval|source|\.)$/;
/** So would one of these, with no name of a script after it. */
const RUNS_ANYTHING = /^(npm|pnpm|yarn|bun|uv) (run|exec|dlx)$/;

function byName([program, ...args]: Words): Words {
  return [typeof program === "string" ? basename(program) : null, ...args];
}

/** A word that is not known yet might be the one that the rule names. */
function mightFit({ pattern }: PrefixRule, words: Words): boolean {
  const unknown = words.indexOf(null);
  return unknown > 0 && fits({ pattern: pattern.slice(0, unknown) }, words);
}

export interface Objection {
  rule: PrefixRule;
  /** False where it depends on a word that the shell works out. */
  isCertain: boolean;
}

/** Whether the rule spells out all of a shell's command line. Codex CLI saves such rules for scripts that are not plain. */
function spellsOut(rule: PrefixRule, whole: Words): boolean {
  return rule.pattern.length === whole.length && (fits(rule, whole) || fits(rule, byName(whole)));
}

export function isAllowedWhole(whole: Words, rules: Rules): boolean {
  return rules.prefixes.some((rule) => rule.decision === "allow" && spellsOut(rule, whole));
}

/**
 * The strictest rule that forbids a part of the script, or asks about it. It looks through wrappers, full paths
 * and options before the verb.
 * `whole` is the shell's command line, or empty. A rule for the shell alone applies only to a script that is not plain.
 */
export function objectionTo({ commands, shells, isPlain }: Script, whole: Words, rules: Rules): Objection | null {
  const restricting = rules.prefixes.filter(({ decision }) => decision !== "allow");
  if (restricting.length === 0) return null;
  const parts = [...commands.flatMap(({ words }) => withWrapped(words)), ...shells, ...(isPlain ? [] : [whole])];
  const candidates = parts.flatMap((words) => [words, byName(words)]);
  const readings = [...candidates, ...candidates.flatMap(withoutLeadingOptions)];
  const certain = restricting.filter((rule) => spellsOut(rule, whole) || readings.some((words) => fits(rule, words)));
  const rule = certain.find(({ decision }) => decision === "forbidden") ?? certain[0];
  if (rule) return { rule, isCertain: true };
  const possible = restricting.find((each) => candidates.some((words) => mightFit(each, words)));
  return possible ? { rule: possible, isCertain: false } : null;
}

export function isAllowed(words: Words, rules: Rules): boolean {
  const program = words[0] ?? "";
  const goesByName = program.includes("/") && (isListedPath(rules, program) ?? isSystemProgram(program));
  return rules.prefixes.some(
    (rule) => rule.decision === "allow" && (fits(rule, words) || (goesByName && fits(rule, byName(words)))),
  );
}

/** The words to offer as a rule: the model's proposal if it fits and is narrow, or else the whole command. */
export function prefixToOffer(script: Script, rules: Rules, proposed: string[] = []): string[] | null {
  const open = script.commands.filter(({ words }) => !isAllowed(words, rules));
  const whole = open[0]?.words.filter((word) => word !== null) ?? [];
  const isOffered = (prefix: string[]): boolean => {
    const [program = "", ...args] = prefix;
    const isBroad =
      isWrapper(program) ||
      RUNS_ANYTHING.test([basename(program), ...args].join(" ")) ||
      (TOO_BROAD.test(basename(program)) && args.every((arg) => arg.startsWith("-")));
    const pattern = prefix.map((word) => [word]);
    return prefix.length > 0 && !isBroad && open.every(({ words }) => fits({ pattern }, words));
  };
  return script.isPlain && open.length > 0 ? ([proposed, whole].find(isOffered) ?? null) : null;
}
