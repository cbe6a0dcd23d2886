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
import { entriesOf, guardedPath, isFolder, isWithin, realPath, withSlashes } from "@codex/host";
import { matchesWildcards, type Rules, type ToolRule } from "@codex/policy";
import { UserError } from "@codex/protocol";
import { PathPatterns } from "./path-patterns.ts";

/** Each needs a mount or a rule of its own in the sandbox. */
const MAX_PATHS = 1000;
/** A rule for all of the disk or the home folder must not make each turn search all of it. */
const MAX_FOLDERS_OUTSIDE = 2000;

export interface OtherLimits {
  toolRules: ToolRule[];
  hosts: Rules["hosts"];
  /** The existing real paths that may not be read, and those that may not be written. */
  hidden: string[];
  protect: string[];
  /**
   * A sandbox knows no patterns, so it cannot keep a command from creating a match. The function that this returns lists
   * the matches that have appeared since. Links among them are not resolved.
   */
  watchDeniedWrites: () => () => string[];
}

/** The project that is searched whole, and the home folder. Without `home`, no `**` is followed outside the project. */
interface SearchPlace {
  root: string;
  home?: string;
}

function pathTest({ folder, pattern }: PathPattern, isAllowing: boolean): (path: string) => boolean {
  const all = [...new Set([folder, realPath(folder)])].map((each) => new PathPatterns(each, pattern));
  return (path) => all.some((each) => (isAllowing ? each.matches(path) : each.covers(guardedPath(path))));
}

/** Nearest folders first. The search starts at or below the patterns' folder. */
function search(start: string, matcher: PathPatterns, limits: { depth: number; folders: number }): string[] {
  const found: string[] = [];
  const queue = [{ folder: start, depth: 1 }];
  for (const { folder, depth } of queue) {
    const prefix = folder === matcher.folder ? "" : `${withSlashes(relative(matcher.folder, folder))}/`;
    for (const entry of entriesOf(folder)) {
      const isMatch =
        matcher.coversEntry(prefix + entry.name, entry.isDirectory()) ||
        (entry.isSymbolicLink() &&
          matcher.coversEntry(prefix + entry.name, true) &&
          isFolder(join(folder, entry.name)));
      const goesOn =
        entry.isDirectory() && entry.name !== ".git" && depth < limits.depth && queue.length < limits.folders;
      if (isMatch) found.push(join(folder, entry.name));
      else if (goesOn) queue.push({ folder: join(folder, entry.name), depth: depth + 1 });
    }
  }
  return found;
}

/** The patterns of one folder share one search. */
function matchesIn(folder: string, patterns: string[], { root, home }: SearchPlace): string[] {
  const matcher = new PathPatterns(folder, patterns.join("\n"));
  const depths = patterns.map((each) => (each.includes("**") ? Infinity : each.split("/").filter(Boolean).length));
  const depth = Math.max(...depths);
  if (depth !== Infinity || isWithin(root, folder)) return search(folder, matcher, { depth, folders: Infinity });
  const inside = isWithin(folder, root) ? search(root, matcher, { depth, folders: Infinity }) : [];
  if (home === undefined) return inside;
  const outside = isWithin(folder, realPath(home)) ? realPath(home) : folder;
  return [...inside, ...search(outside, matcher, { depth, folders: MAX_FOLDERS_OUTSIDE })];
}

/** Each call of the result searches again, in the same real folders. */
function deniedSearch(kind: "read" | "write", rules: OtherRule[], place: SearchPlace): () => string[] {
  const byFolder = new Map<string, string[]>();
  for (const rule of rules) {
    if (rule.kind !== kind || rule.decision !== "deny") continue;
    const folder = realPath(rule.folder);
    byFolder.set(folder, [...(byFolder.get(folder) ?? []), rule.pattern]);
  }
  return () => [...byFolder].flatMap(([folder, patterns]) => matchesIn(folder, patterns, place));
}

function watchDeniedWrites(rules: OtherRule[], root: string): () => string[] {
  const find = deniedSearch("write", rules, { root });
  const before = new Set(find());
  return () => [...new Set(find())].filter((path) => !before.has(path));
}

function deniedPaths(kind: "read" | "write", rules: OtherRule[], place: SearchPlace): string[] {
  const found = deniedSearch(kind, rules, place)();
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
    return { toolRules: [], hosts: [], hidden: [], protect: [], watchDeniedWrites: () => () => [] };
  const project = findProject(cwd);
  const place = { root: project.root, home: others.home };
  const inMain = mainCheckoutRules(rules, project);
  const hidden = [
    ...deniedPaths("read", rules, place),
    ...deniedPaths("read", inMain, { ...place, root: project.trustRoot }),
  ];
  return {
    toolRules: [...rules, ...inMain].map(asToolRule),
    // The proxy also sees where a redirect leads.
    hosts: rules.flatMap((rule) =>
      rule.kind === "host" && rule.decision === "deny" && /^(\*\.)?\w[\w.-]*$/.test(rule.host)
        ? [{ host: rule.host, decision: rule.decision }]
        : [],
    ),
    hidden: [...new Set(hidden)],
    protect: deniedPaths("write", rules, place),
    watchDeniedWrites: () => watchDeniedWrites(rules, project.root),
  };
}
