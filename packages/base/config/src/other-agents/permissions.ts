// Claude Code's `allow`, `ask` and `deny` rules, as plain values.
import { join, relative } from "node:path";
import { isWithin, realPath } from "@codex/host";
import { isRecord } from "@codex/protocol";
import { findProject } from "../project.ts";
import { restrictingFolders } from "../settings-folders.ts";
import { otherAgentHomes, type OtherAgents } from "./places.ts";
import { type ClaudeSettings, claudeSettings, textsIn } from "./settings.ts";
import { ourToolNames } from "./tool-names.ts";

const PATH_TOOLS = new Map<string, "read" | "write">([
  ...["read", "grep", "glob", "ls"].map((name) => [name, "read"] as const),
  ...["edit", "write", "multiedit", "notebookedit"].map((name) => [name, "write"] as const),
]);
/** The parameter of our tool that a rule's parentheses speak of. */
const PARAMETERS = new Map([
  ["spawn_agent", "agent_type"],
  ["read_skill", "name"],
]);

/** A pattern as in a `.gitignore` that lies in `folder`. */
export interface PathPattern {
  folder: string;
  pattern: string;
}

/** In a command, a host, a name or a value, `*` stands for any text. */
type Target =
  | { kind: "command"; pattern: string }
  | ({ kind: "read" | "write" } & PathPattern)
  | { kind: "host"; host: string }
  | { kind: "tool"; name: string; argument?: { key: string; value: string } };

export type OtherRule = Target & {
  decision: "allow" | "ask" | "deny";
  /** The rule as written, and its file. */
  origin: string;
};

/** Where a rule's paths start. */
type RuleFile = Pick<ClaudeSettings, "folder">;
type RulePlace = Pick<OtherAgents, "home" | "claudeHome" | "project">;

/** Moves the leading plain names into the folder, so that a search for matches starts as deep as it can. */
function below(folder: string, path: string): PathPattern {
  // Hiding a folder takes one mount, and hiding all that it holds may take thousands.
  const names = path.replace(/\/\*\*(\/\*)?$/, "/").split("/");
  const isFolder = names.at(-1) === "";
  const parts = names.filter((name) => name !== "" && name !== ".");
  const firstGlob = parts.findIndex((name) => /[*?[\\]/.test(name));
  const start = firstGlob < 0 ? Math.max(parts.length - 1, 0) : firstGlob;
  const pattern = `/${parts.slice(start).join("/") || "*"}${isFolder && parts.length > 0 ? "/" : ""}`;
  return { folder: join(folder, ...parts.slice(0, start)), pattern };
}

function pathPatterns(path: string, { folder }: RuleFile, others: RulePlace): PathPattern[] {
  const { home, claudeHome, project } = others;
  if (path.startsWith("//")) return [below("/", path)];
  if (/^(~|\$HOME)\//.test(path)) return [below(home, path.slice(path.indexOf("/")))];
  const bases = [...new Set([folder ?? project.root, project.folders.at(-1) ?? project.root])];
  if (path.startsWith("/")) {
    // One slash starts at the settings' own place. People also write it for a full path.
    const isFullPath = [home, project.root].some((each) => isWithin(each, path));
    const starts = [folder ?? project.root, ...(folder === null ? [claudeHome] : []), ...(isFullPath ? ["/"] : [])];
    return starts.map((start) => below(start, path));
  }
  const isAnchored = path.replace(/\/$/, "").includes("/");
  return isAnchored
    ? bases.map((base) => below(base, path))
    : bases.slice(0, 1).map((base) => below(base, `**/${path}`));
}

/** Null for a rule that we cannot apply. */
function targetsOf(rule: string, settings: RuleFile, others: RulePlace): Target[] | null {
  const [, tool = "", inside = ""] = /^([^\s():]+)\s*(?:\(([^]*)\)|:\*)?$/.exec(rule.trim()) ?? [];
  const detail = inside.trim() === "*" ? "" : inside.trim();
  const kind = PATH_TOOLS.get(tool.toLowerCase());
  const names = tool === "*" ? ["*"] : ourToolNames(tool);
  if (names?.[0] === "exec_command") {
    const pattern = detail.replaceAll(/\\([()])/g, "$1").replaceAll(/\s+/g, " ") || "*";
    const prefix = /^(.+?)(?: ?:| )\*$/.exec(pattern)?.[1];
    const patterns = prefix === undefined ? [pattern] : [...new Set([prefix, `${prefix} *`, pattern])];
    return patterns.map((each) => ({ kind: "command", pattern: each }));
  }
  if (kind && detail) return pathPatterns(detail, settings, others).map((each) => ({ kind, ...each }));
  if (!names) return null;
  // An edit can come as a patch in a command too.
  if (kind === "write" && /^(edit|write)$/i.test(tool)) return [{ kind: "tool", name: ":write" }];
  if (kind === "write") return null;
  if (!detail) return names.map((name) => ({ kind: "tool", name }));
  const [name = ""] = names;
  const host = name === "web_fetch" ? /^domain:\s*([\w*.-]+)$/i.exec(detail)?.[1] : undefined;
  if (host) return [{ kind: "host", host: host.toLowerCase() }];
  const key = PARAMETERS.get(name);
  return key ? [{ kind: "tool", name, argument: { key, value: detail.replace(/[ :]\*$/, "") } }] : null;
}

/** What an entry such as `Bash(git:*)` in a role's `tools` allows in `cwd`. One that we cannot apply allows nothing. */
export function roleEntryRules(entry: string, cwd: string, env: NodeJS.ProcessEnv): OtherRule[] {
  const project = findProject(cwd);
  const targets = targetsOf(entry, { folder: project.root }, { ...otherAgentHomes(env), project }) ?? [];
  return targets.map((target) => ({ ...target, decision: "allow", origin: entry }));
}

/** A file that is not trusted only restricts. `unused` has a sentence for each rule that we cannot apply. */
export function otherRules(others: OtherAgents | null): { rules: OtherRule[]; unused: string[] } {
  const rules: OtherRule[] = [];
  const unused: string[] = [];
  if (!others) return { rules, unused };
  for (const settings of claudeSettings(others)) {
    const { permissions } = settings.table;
    for (const decision of ["deny", "ask", "allow"] as const) {
      if (!isRecord(permissions) || (decision === "allow" && !settings.isTrusted)) continue;
      for (const rule of textsIn(permissions[decision])) {
        const origin = `${rule} in ${settings.path}`;
        const targets = targetsOf(rule, settings, others);
        if (targets) rules.push(...targets.map((target) => ({ ...target, decision, origin })));
        else unused.push(`The ${decision} rule ${origin} names no tool or form that codex has.`);
      }
    }
  }
  return { rules, unused };
}

/**
 * The rules for work in `cwd`, where a thread has moved or a sub-agent has a copy of the project. That folder's own
 * restrictions hold too, and so do the project's for the same paths there.
 */
export function otherRulesIn(cwd: string, others: OtherAgents | null): OtherRule[] {
  const { rules } = otherRules(others);
  if (!others || realPath(cwd) === others.project.folders.at(-1)) return rules;
  const project = findProject(cwd);
  const folders = restrictingFolders(others.codexHome, project);
  const { root } = others.project;
  const moved = rules.flatMap((rule) =>
    "folder" in rule && isWithin(root, rule.folder) && project.root !== root
      ? [{ ...rule, folder: join(project.root, relative(root, rule.folder)) }]
      : [],
  );
  const added = [...moved, ...otherRules({ ...others, project, folders, trustedFolders: [] }).rules];
  return [...rules, ...added.filter(({ decision }) => decision !== "allow")];
}
