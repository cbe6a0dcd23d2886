import { basename } from "node:path";
import { explainIssues, lazy, RuleDecision, UserError } from "@codex/protocol";
import * as z from "zod";
import { fits, isListedPath, type Rules } from "./rules.ts";
import { type HostCall, runStarlark } from "./starlark/interpreter.ts";
import { RuleError } from "./starlark/tokens.ts";

const FUNCTIONS = ["prefix_rule", "host_executable", "network_rule"];

const word = (): z.ZodString => z.string().trim().toLowerCase();

const PrefixArguments = lazy(() => {
  const wordOrWords = z.union([z.string(), z.array(z.string()).min(1)], "expected a string or a list of strings");
  return z.strictObject({
    pattern: z.array(wordOrWords).min(1),
    decision: word().pipe(RuleDecision()).default("allow"),
    match: z.array(wordOrWords).default([]),
    not_match: z.array(wordOrWords).default([]),
    justification: z.string().optional(),
  });
});

const ProgramArguments = lazy(() => z.strictObject({ name: z.string(), paths: z.array(z.string().startsWith("/")) }));

const HostArguments = lazy(() =>
  z.strictObject({
    host: word(),
    protocol: z.string(),
    decision: word().pipe(z.enum(["allow", "deny", "prompt", "forbidden"])),
    justification: z.string().optional(),
  }),
);

/** Positional arguments go in the order of the schema's fields. */
function argumentsOf<Schema extends z.ZodObject>(call: HostCall, schema: Schema): z.output<Schema> {
  const names = Object.keys(schema.shape);
  const positional = call.positional.map((value, index) => [names[index] ?? `argument ${index + 1}`, value] as const);
  const given = [...positional, ...Object.entries(call.named)].filter(([, value]) => value !== null);
  const parsed = schema.safeParse(Object.fromEntries(given));
  if (!parsed.success) throw new RuleError(call.line, `${call.name}: ${explainIssues(parsed.error)}`);
  return parsed.data;
}

const QUOTED = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])/g;
const EXAMPLE_WORD = /(?:'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|\S)+/g;

/** An example is split at spaces and loses its quotes. Nothing else in it has the meaning that a shell would give it. */
function exampleWords(example: string): string[] {
  const unquote = (_: string, single?: string, double?: string, escaped?: string): string =>
    single ?? escaped ?? (double ?? "").replaceAll(/\\(["\\$`])/g, "$1");
  return (example.match(EXAMPLE_WORD) ?? []).map((written) => written.replaceAll(QUOTED, unquote));
}

function addPrefixRule(call: HostCall, rules: Rules): void {
  const { pattern, match, not_match: notMatch, ...rest } = argumentsOf(call, PrefixArguments());
  const rule = { ...rest, pattern: pattern.map((spellings) => [spellings].flat()) };
  const matches = (example: string | string[]): boolean => {
    const [program = "", ...args] = typeof example === "string" ? exampleWords(example) : example;
    const goesByName = isListedPath(rules, program) !== false;
    return fits(rule, [program, ...args]) || (goesByName && fits(rule, [basename(program), ...args]));
  };
  const missed = match.find((example) => !matches(example));
  if (missed) throw new RuleError(call.line, `the rule does not match its example ${JSON.stringify(missed)}`);
  const caught = notMatch.find(matches);
  if (caught) throw new RuleError(call.line, `the rule matches ${JSON.stringify(caught)}, which is in not_match`);
  rules.prefixes.push(rule);
}

function addOtherRule(call: HostCall, rules: Rules): void {
  if (call.name === "host_executable") return void rules.programs.push(argumentsOf(call, ProgramArguments()));
  const { host, decision } = argumentsOf(call, HostArguments());
  rules.hosts.push({ host, decision: decision === "forbidden" ? "deny" : decision });
}

/** Reads a `.rules` file. A mistake throws a `UserError` with `path` and the line. */
export function parseRules(text: string, path: string): Rules {
  const rules: Rules = { prefixes: [], programs: [], hosts: [] };
  try {
    const prefixCalls: HostCall[] = [];
    runStarlark(text, FUNCTIONS, (call) =>
      call.name === "prefix_rule" ? prefixCalls.push(call) : addOtherRule(call, rules),
    );
    // Their examples depend on each `host_executable`, wherever it stands.
    for (const call of prefixCalls) addPrefixRule(call, rules);
    return rules;
  } catch (error) {
    throw error instanceof RuleError ? new UserError(`${path}, line ${error.line}: ${error.message}.`) : error;
  }
}
