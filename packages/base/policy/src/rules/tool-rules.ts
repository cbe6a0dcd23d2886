// Rules about any kind of call, as other agents write them. They can refuse, ask or skip a question, but never lift the sandbox.
import { basename, resolve } from "node:path";
import { isRecord } from "@codex/protocol";
import { decideExternal } from "../decide-external.ts";
import { type AccessRequest, allow, type CommandRequest, type Decision, type PolicyContext } from "../decision.ts";
import { withoutLeadingOptions } from "../shell/leading-options.ts";
import { parseScript, type Words } from "../shell/parse.ts";
import { safeReadTest } from "../shell/safe-reads.ts";
import { withWrapped } from "../shell/wrapped.ts";
import { objectionTo } from "./judge.ts";

/**
 * In a command, a host, a name or a value, `*` stands for any text. The name `:write` stands for each edit.
 * An `unlisted` rule is about each call of the tool `name` that none of its `listed` rules covers.
 */
export type ToolRule = { decision: "allow" | "ask" | "deny"; origin: string } & (
  | { kind: "command"; pattern: string }
  | { kind: "read" | "write"; matches: (path: string) => boolean }
  | { kind: "host"; host: string }
  | { kind: "tool"; name: string; argument?: { key: string; value: string } }
  | { kind: "unlisted"; name: string; listed: ToolRule[] }
);

interface Call {
  name: string;
  input: unknown;
  access: AccessRequest;
}

/** It never backtracks, so a repository's pattern cannot make it slow. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return text === first;
  let position = text.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = position < 0 ? -1 : text.indexOf(piece, position);
    position = found < 0 ? -1 : found + piece.length;
  }
  return position >= 0 && text.length - last.length >= position && text.endsWith(last);
}

function oneLine(text: string): string {
  return text.trim().replaceAll(/\s+/g, " ");
}

/** Each command that the script may start, through wrappers and by its program's name. */
function startedBy(script: string): Words[] {
  const { commands, shells } = parseScript(script);
  return [...commands.flatMap(({ words }) => withWrapped(words)), ...shells].flatMap(([program = null, ...args]) => [
    [program, ...args],
    [program && basename(program), ...args],
  ]);
}

function restrictsCommand(pattern: string, script: string): boolean {
  const started = startedBy(script);
  const texts = [
    ...[...started, ...started.flatMap(withoutLeadingOptions)].map((words) =>
      words.map((word) => word ?? "\0").join(" "),
    ),
    ...parseScript(script).commands.map(({ text }) => oneLine(text)),
    ...(pattern === "*" || /[|;&<>]/.test(pattern) ? [oneLine(script)] : []),
  ];
  return texts.some((text) => matchesWildcards(pattern, text));
}

/** A word that the shell works out might be the one that the pattern names. */
function mightRestrictCommand(pattern: string, script: string): boolean {
  return startedBy(script).some((words) => {
    const unknown = words.indexOf(null);
    return unknown > 0 && pattern.startsWith(`${words.slice(0, unknown).join(" ")} `);
  });
}

function namedPaths({ script, cwd }: CommandRequest): string[] {
  const named = parseScript(script).commands.flatMap(({ words }) => words.slice(1));
  return named.flatMap((word) => (word === null || word.startsWith("-") ? [] : resolve(cwd, word)));
}

function coversTool(rule: ToolRule, { name, input, access }: Call): boolean {
  const given = (key: string): string => (isRecord(input) && typeof input[key] === "string" ? input[key] : "");
  if (rule.kind === "host") {
    const host = name === "web_fetch" && access.kind === "external" ? /\/\/\S+/.exec(access.subject)?.[0] : undefined;
    if (host === undefined || !URL.canParse(`http:${host}`)) return false;
    return matchesWildcards(rule.host, new URL(`http:${host}`).hostname.replace(/\.$/, ""));
  }
  if (rule.kind !== "tool") return false;
  if (rule.name === ":write") return access.kind === "write";
  const { argument } = rule;
  return (
    matchesWildcards(rule.name, name) &&
    (!argument || matchesWildcards(argument.value.toLowerCase(), given(argument.key).trim().toLowerCase()))
  );
}

/** Whether each part of the script matches a pattern of the rules, or passes `isExempt`. */
function listsCommand(rules: ToolRule[], text: string, isExempt: (words: Words) => boolean = () => false): boolean {
  const patterns = rules.flatMap((rule) => (rule.kind === "command" ? [rule.pattern] : []));
  if (patterns.includes("*") || patterns.includes(oneLine(text))) return true;
  const { isPlain, commands } = parseScript(text);
  const isListed = (line: string): boolean => patterns.some((pattern) => matchesWildcards(pattern, line));
  const isAllowed = ({ words, text: written }: (typeof commands)[number]): boolean =>
    isListed(oneLine(written)) || (!words.includes(null) && isListed(words.join(" "))) || isExempt(words);
  return patterns.length > 0 && isPlain && commands.every(isAllowed);
}

function listsCall(rules: ToolRule[], call: Call): boolean {
  const { access } = call;
  if (access.kind === "command") return listsCommand(rules, access.script);
  if (rules.some((rule) => coversTool(rule, call))) return true;
  if (access.kind !== "read" && access.kind !== "write") return false;
  return access.paths.every((path) => rules.some((rule) => rule.kind === access.kind && rule.matches(path)));
}

function restricts(rule: ToolRule, call: Call): boolean {
  const { access } = call;
  if (rule.kind === "unlisted") return rule.name === call.name && !listsCall(rule.listed, call);
  if (rule.kind === "command") return access.kind === "command" && restrictsCommand(rule.pattern, access.script);
  if (rule.kind !== "read" && rule.kind !== "write") return coversTool(rule, call);
  // The sandbox keeps commands from what is denied, but it cannot ask.
  if (access.kind === "command")
    return rule.kind === "read" && rule.decision === "ask" && namedPaths(access).some(rule.matches);
  const applies = access.kind === "write" || (access.kind === "read" && rule.kind === "read");
  return applies && access.paths.some(rule.matches);
}

function skipsQuestion(call: Call, allowing: ToolRule[], context: PolicyContext): boolean {
  const { access } = call;
  // A question that the user's own rules or config ask for stays.
  if (access.kind === "external" && access.needs === "approval") return false;
  if (access.kind === "command") {
    const whole = access.shell ? [...access.shell, access.script] : [];
    if (objectionTo(parseScript(access.script), whole, context.rules)) return false;
    if (listsCommand(allowing, access.script, safeReadTest(context.confinement !== null))) return true;
  }
  const mayWrite = (path: string): boolean => allowing.some((rule) => rule.kind === "write" && rule.matches(path));
  return allowing.some((rule) => coversTool(rule, call)) || (access.kind === "write" && access.paths.every(mayWrite));
}

/** No sandbox confines an MCP server, so a rule that names its tool does what `approval_mode = "approve"` does. */
function withApprovedServer(decision: Decision, call: Call, rules: ToolRule[], context: PolicyContext): Decision {
  const { access } = call;
  if (access.kind !== "external" || access.needs !== "fullAccess") return decision;
  const isNamed = rules.some(
    (rule) =>
      rule.decision === "allow" && rule.kind === "tool" && rule.name.startsWith("mcp__") && coversTool(rule, call),
  );
  return isNamed ? decideExternal({ ...access, needs: "nothing" }, context) : decision;
}

/** `own` is the decision of our own policy. What either of the two forbids or asks about by a rule holds. */
export function withToolRules(own: Decision, call: Call, rules: ToolRule[], context: PolicyContext): Decision {
  const decision = withApprovedServer(own, call, rules, context);
  if (decision.verdict === "refuse" || rules.length === 0) return decision;
  const { approvalPolicy: policy } = context;
  const { access } = call;
  const restricting = rules.filter((rule) => rule.decision !== "allow");
  const certain = restricting.filter((rule) => restricts(rule, call));
  const denial = certain.find((rule) => rule.decision === "deny");
  if (denial) return { verdict: "refuse", reason: `A rule forbids this: ${denial.origin}. Go on without it.` };
  const question =
    certain[0] ??
    restricting.find(
      (rule) =>
        rule.kind === "command" && access.kind === "command" && mightRestrictCommand(rule.pattern, access.script),
    );
  if (question) {
    const reason = `This needs the user's approval: ${question.origin}.`;
    const mayAsk = typeof policy === "string" ? policy !== "never" : policy.granular.rules;
    if (!mayAsk) return { verdict: "refuse", reason: `${reason} Nobody can approve it.` };
    if (decision.verdict === "allow") return { verdict: "ask", escalated: decision.escalated, reason };
    return { ...decision, prefix: null, reason: [reason, decision.reason].filter(Boolean).join(" ") };
  }
  if (decision.verdict !== "ask" || decision.escalated || decision.grant || policy === "always") return decision;
  const allowing = rules.filter((rule) => rule.decision === "allow");
  return skipsQuestion(call, allowing, context) ? allow("A rule or a hook for Claude Code allows it.") : decision;
}
