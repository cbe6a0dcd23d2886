// Other agents' rules, in the forms that the policy and the sandbox take.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import {
  findProject,
  type LoadedConfig,
  type OtherRule,
  otherRules,
  otherRulesIn,
  type PathPattern,
  type Project,
  roleEntryRules,
} from "@codex/config";
import { guardedPath, isWithin, realPath } from "@codex/host";
import { matchesWildcards, type Rules, type ToolRule } from "@codex/policy";
import { UserError } from "@codex/protocol";
import { PathPatterns } from "./path-patterns.ts";
import { PatternSearch, type SearchPlace } from "./pattern-search.ts";

/** Each needs a mount or a rule of its own in the sandbox. */
const MAX_PATHS = 1000;

export interface OtherLimits {
  toolRules: ToolRule[];
  hosts: Rules["hosts"];
  /** Lists the real paths that may not be read, as they are now. */
  findHidden: (() => string[]) | undefined;
  /** The existing real paths that may not be written. */
  protect: string[];
  /** Lists the paths that may not be written, as they are now. Links among them are not resolved. */
  findDeniedWrites: (() => string[]) | undefined;
}

function pathTest({ folder, pattern }: PathPattern, isAllowing: boolean): (path: string) => boolean {
  const all = [...new Set([folder, realPath(folder)])].map((each) => new PathPatterns(each, pattern));
  return (path) => all.some((each) => (isAllowing ? each.matches(path) : each.covers(guardedPath(path))));
}

/** Each call of the result searches again, in the same real folders. Undefined if no rule denies this. */
function deniedSearch(kind: "read" | "write", rules: OtherRule[]): ((place: SearchPlace) => string[]) | undefined {
  const byFolder = new Map<string, string[]>();
  for (const rule of rules) {
    if (rule.kind !== kind || rule.decision !== "deny") continue;
    const folder = realPath(rule.folder);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), rule.pattern]);
  }
  const searches = [...byFolder].map(([folder, patterns]) => new PatternSearch(folder, patterns));
  return searches.length > 0 ? (place) => searches.flatMap((search) => search.run(place)) : undefined;
}

function existingPaths(found: string[] = []): string[] {
  const paths = [...new Set(found.map(realPath))].filter((path) => existsSync(path));
  if (paths.length <= MAX_PATHS) return paths;
  throw new UserError(
    `The deny rules in Claude Code's settings match more than ${MAX_PATHS} separate files and folders. Name the folders that hold them, or set features.other_agents = false.`,
  );
}

function asToolRule(rule: OtherRule): ToolRule {
  return "folder" in rule ? { ...rule, matches: pathTest(rule, rule.decision === "allow") } : rule;
}

/** Rules that refuse each use of a role's tool that the tool's entries do not list. */
export function roleRules(limits: Map<string, string[]> | undefined, cwd: string, env: NodeJS.ProcessEnv): ToolRule[] {
  return [...(limits ?? [])].map(([name, entries]) => ({
    kind: "unlisted",
    name,
    listed: entries.flatMap((entry) => roleEntryRules(entry, cwd, env)).map(asToolRule),
    decision: "deny",
    origin: `your role allows only ${entries.join(", ")}`,
  }));
}

/** Whether one of the rules with this decision is about reading a path, which need not exist. */
export function readingTest(rules: ToolRule[], decision: "ask" | "deny"): (path: string) => boolean {
  const tests = rules.flatMap((rule) => (rule.kind === "read" && rule.decision === decision ? [rule.matches] : []));
  return (path) => tests.some((matches) => matches(path));
}

/** For a caller that has no guard. It searches no folder. */
export function deniedByOthers({ otherAgents }: LoadedConfig): (path: string) => boolean {
  return readingTest(otherRules(otherAgents).rules.map(asToolRule), "deny");
}

/** The provider runs its own search, so nobody can be asked about one. A rule that asks switches it off too. */
export function toolFilter({ otherAgents }: LoadedConfig): (name: string) => boolean {
  const restricting = otherRules(otherAgents).rules.flatMap((rule) =>
    rule.kind === "tool" && rule.decision !== "allow" ? [rule.name] : [],
  );
  return (name) => name !== "web_search" || !restricting.some((pattern) => matchesWildcards(pattern, name));
}

/** What a worktree's rules keep from being read, they also keep in its main checkout, which has the ignored files. */
function mainCheckoutRules(rules: OtherRule[], { root, trustRoot: main }: Project): OtherRule[] {
  if (main === root) return [];
  return rules.flatMap((rule) => {
    if (rule.kind !== "read" || rule.decision === "allow" || !isWithin(root, rule.folder)) return [];
    const moved = { ...rule, folder: join(main, relative(root, rule.folder)) };
    // The worktree may itself lie in a denied folder of the main checkout.
    return pathTest(moved, false)(root) ? [] : [moved];
  });
}

export function otherLimits({ otherAgents: others }: LoadedConfig, cwd: string, withoutAllowing = false): OtherLimits {
  const rules = otherRulesIn(cwd, others).filter(({ decision }) => decision !== "allow" || !withoutAllowing);
  if (!others || rules.length === 0)
    return { toolRules: [], hosts: [], findHidden: undefined, protect: [], findDeniedWrites: undefined };
  const project = findProject(cwd);
  const place = { root: project.root, home: others.home };
  const inMain = mainCheckoutRules(rules, project);
  const [findReads, findInMain] = [deniedSearch("read", rules), deniedSearch("read", inMain)];
  const findHidden = (): string[] => [
    ...existingPaths(findReads?.(place)),
    ...existingPaths(findInMain?.({ ...place, root: project.trustRoot })),
  ];
  const findWrites = deniedSearch("write", rules);
  return {
    toolRules: [...rules, ...inMain].map(asToolRule),
    // The proxy also sees where a redirect leads.
    hosts: rules.flatMap((rule) =>
      rule.kind === "host" && rule.decision === "deny" && /^(\*\.)?\w[\w.-]*$/.test(rule.host)
        ? [{ host: rule.host, decision: rule.decision }]
        : [],
    ),
    findHidden: findReads && findHidden,
    protect: existingPaths(findWrites?.(place)),
    findDeniedWrites: findWrites && (() => findWrites({ root: project.root })),
  };
}
