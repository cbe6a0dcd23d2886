// The picture of the project in a thread's first request, which saves the model its first look around.
import { join, relative } from "node:path";
import { findProject } from "@codex/config";
import { quickStatus, readGitInfo } from "@codex/git";
import { findPrograms, realPath } from "@codex/host";
import { clockMs, firstFew, type HistoryItem, textOf } from "@codex/protocol";
import type { ContextSection } from "../prompt/section.ts";
import { type ProjectCommand, projectCommands } from "./commands.ts";
import { projectFiles } from "./project-files.ts";

export const SNAPSHOT_TAG = "<project_snapshot";
const GIT_LIMIT_MS = 1000;
/** A folder on PATH may be on a slow disk. */
const SEARCH_LIMIT_MS = 100;
const MAX_CHANGES = 15;
const MAX_NAMES = 40;
const MAX_TEXT_LENGTH = 100;
const TOOLCHAINS =
  "node npm pnpm yarn bun deno python3 python pytest uv poetry go cargo java mvn gradle dotnet ruby php swift gcc clang make cmake docker gh";
const LABELS = { test: "Test", build: "Build", check: "Check", install: "Dependencies are not installed" };

export interface SnapshotSources {
  cwd: string;
  isHidden: (path: string) => boolean;
  /** For a project marked untrusted, whose own words are left out. */
  isUntrusted: boolean;
  searchPath: string;
}

/** Names come from the project, so none may start a line or a tag of its own. */
function shown(text: string): string {
  const short = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;
  return /^[\p{L}\p{N}_./@+-]+$/u.test(short) ? short : JSON.stringify(short).replaceAll("<", String.raw`\u003c`);
}

async function gitLines({ cwd, isHidden }: SnapshotSources): Promise<string[]> {
  const { root, isRepository } = findProject(cwd);
  if (!isRepository) return ["Git: not a repository"];
  if (isHidden(join(root, ".git"))) return [];
  const { branch, sha } = readGitInfo(root);
  const head = branch ? `Branch: ${shown(branch)}` : `Branch: none, at ${sha?.slice(0, 10) ?? "no commit"}`;
  const changes = await quickStatus(root, GIT_LIMIT_MS);
  if (!changes) return [head];
  const visible = changes
    .filter(({ name }) => !isHidden(join(root, name)))
    .map(({ status, name }) => `${status} ${shown(relative(realPath(cwd), join(root, name)) || ".")}`);
  return [head, `Uncommitted: ${firstFew(visible, MAX_CHANGES) || "nothing"}`];
}

function layoutLines({ cwd, isHidden }: SnapshotSources): string[] {
  const names = projectFiles(cwd, isHidden).names.filter((name) => !name.startsWith("."));
  const foldersFirst = names.toSorted((a, b) => Number(b.endsWith("/")) - Number(a.endsWith("/")));
  return [`Top level: ${firstFew(foldersFirst.map(shown), MAX_NAMES) || "empty"}`];
}

function commandLines({ cwd, isHidden, isUntrusted }: SnapshotSources): string[] {
  const { folder, commands } = projectCommands(cwd, isHidden);
  const place = relative(realPath(cwd), realPath(folder));
  const described = ({ command, script, purpose }: ProjectCommand): string =>
    script && purpose === "test" && !isUntrusted ? `${command} (runs ${shown(script)})` : command;
  return Object.entries(LABELS).flatMap(([purpose, label]) => {
    const found = commands.filter((each) => each.purpose === purpose).map(described);
    return found.length > 0 ? [`${label}${place && ` (in ${place})`}: ${found.join("; ")}`] : [];
  });
}

function toolchainLines({ searchPath, isHidden }: SnapshotSources): string[] {
  const deadline = clockMs() + SEARCH_LIMIT_MS;
  const found = TOOLCHAINS.split(" ").filter((name) => {
    const program = clockMs() < deadline ? findPrograms(name, searchPath).next().value : undefined;
    return program !== undefined && !isHidden(program);
  });
  return found.length > 0 ? [`Installed: ${found.join(", ")}`] : [];
}

/** Taken once for each folder that a thread works in. After that the history has it. */
export async function snapshotSection(
  sources: SnapshotSources,
  history: readonly HistoryItem[],
): Promise<ContextSection> {
  const marker = `${SNAPSHOT_TAG} folder=${JSON.stringify(sources.cwd)}>`;
  for (const item of history) {
    const text = item.type === "message" && item.role === "user" ? textOf(item.content) : "";
    if (text.startsWith(marker)) return { role: "user", marker, text };
  }
  // Git works while the files are read.
  const git = gitLines(sources);
  const rest = [...layoutLines(sources), ...commandLines(sources), ...toolchainLines(sources)];
  const text = [marker, "Taken once, and not kept up to date.", ...(await git), ...rest, "</project_snapshot>"].join(
    "\n",
  );
  return { role: "user", marker, text };
}
