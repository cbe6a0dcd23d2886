// An allow rule lifts the sandbox for what the user had in mind, not for what a command has put in its place.
import { resolve } from "node:path";
import { type CommandPlace, isPlantedRepository, planLaunch } from "@codex/config";
import { type PolicyContext, decide, type Decision, type Rules } from "@codex/policy";
import type { Access } from "@codex/tools";

/** The scripts that an allow rule spells out, as in `./deploy.sh`, and that wait for the user's agreement. */
export function heldByRule({ decision, pattern }: Rules["prefixes"][number], place: CommandPlace): string[] {
  if (decision !== "allow" || !pattern.flat().some((word) => /[./]/.test(word))) return [];
  const named = pattern.flat().map((word) => resolve(place.cwd, word));
  const words = pattern.map(([first = ""]) => first);
  const commands = pattern.flatMap((spellings, at) => spellings.map((word) => words.with(at, word)));
  const held = commands.flatMap((command) => planLaunch(command, place).held);
  return [...new Set(held)].filter((file) => named.includes(file));
}

/** As `decide`, but a command stays in the sandbox, or is asked about, where a rule would run planted code outside. */
export function decideWithoutPlantedCode(
  access: Access,
  policyContext: PolicyContext,
  place: Omit<CommandPlace, "cwd">,
): Decision {
  const decision = decide(access, policyContext);
  const isLifted = decision.verdict === "allow" && decision.escalated && policyContext.confinement !== null;
  if (!isLifted || access.kind !== "command") return decision;
  const { cwd, script } = access;
  const prefixes = policyContext.rules.prefixes.filter((rule) => heldByRule(rule, { ...place, cwd }).length === 0);
  // Such a repository's config and hooks can name any program.
  const rulesLiftSandbox = !(/\bgit\b/.test(script) && isPlantedRepository(place.codexHome, cwd));
  return decide(access, { ...policyContext, rules: { ...policyContext.rules, prefixes }, rulesLiftSandbox });
}
