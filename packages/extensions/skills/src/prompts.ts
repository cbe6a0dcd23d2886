// Saved prompts: `prompts/NAME.md`, run as `/NAME`.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  isInside,
  type LoadedConfig,
  markdownIn,
  otherFolders,
  pathsIn,
  readOptionalText,
  refusePlantedLink,
} from "@codex/config";
import type { Contribution } from "@codex/extension";
import { namesIn, realPath } from "@codex/host";
import { errorMessage, fileErrorReason, lazy, type Result, type SavedPrompt, UserError } from "@codex/protocol";
import { fillTemplate } from "./claude-template.ts";
import { claudeVariables } from "./discover.ts";
import { readFields, splitFrontMatter } from "./front-matter.ts";
import { fillIn } from "./prompt-arguments.ts";
import { isEnabled } from "./switches.ts";

/** Lazy, since `\p` loads Unicode tables. */
const namePattern = lazy(() => /^[\p{L}\d][\p{L}\d_.:-]*$/u);
const MAX_DESCRIPTION_LENGTH = 120;

export interface PromptSearch {
  loaded: LoadedConfig;
  codexHome: string;
  fromPlugins: Contribution[];
}

interface Source {
  /** A folder of prompts, or one prompt. */
  path: string;
  prefix?: string;
  /** A link must not lead out of this, or someone else's prompt could send any of the user's files. */
  boundary?: string;
  /** Set for Claude Code's files, which may lie in subfolders. There, a skill is a command too. */
  claudeKind?: "commands" | "skills";
  variables?: Record<string, string>;
}

export interface Expansion {
  text: string;
  /** Set for a prompt that may run commands and name files. */
  commands?: string[];
}

interface PromptFile extends Source {
  name: string;
}

type Findings = Result<"prompts/list">;

function pluginSources(parts: Contribution[]): Source[] {
  return parts.map(({ path, pluginName, root, isForClaude, variables }) => ({
    path,
    prefix: `${pluginName}:`,
    boundary: root,
    ...(isForClaude && { claudeKind: "commands", variables }),
  }));
}

function claudeSources({ otherAgents, trust, project }: LoadedConfig): Source[] {
  return (["skills", "commands"] as const).flatMap((claudeKind) => {
    const folders = otherFolders(otherAgents, claudeKind);
    const own = folders.user.map((path) => ({ path, claudeKind }));
    const inProject = folders.project.map((path) => ({ path, claudeKind }));
    if (trust === "trusted") return [...inProject, ...own];
    return [...own, ...inProject.map((source) => ({ ...source, boundary: project.root }))];
  });
}

/** Each file with the name that runs it. `git/commit.md` is `git:commit`. */
function namedFiles({ path, claudeKind }: Source): [name: string, path: string][] {
  if (claudeKind === "skills") {
    const files = namesIn(path).map((name): [string, string] => [name, join(path, name, "SKILL.md")]);
    return files.filter(([, file]) => existsSync(file));
  }
  const stem = (name: string): string => name.slice(0, -".md".length).replaceAll("/", ":");
  if (claudeKind && statSync(path).isDirectory()) return markdownIn(path).map((name) => [stem(name), join(path, name)]);
  return pathsIn(path).flatMap((file): [string, string][] =>
    /^[^.].*\.md$/i.test(basename(file)) ? [[stem(basename(file)), file]] : [],
  );
}

/** In order of precedence, highest first. */
function sourcesOf({ loaded, codexHome, fromPlugins }: PromptSearch): Source[] {
  const inProject = loaded.project.folders.toReversed().map((folder) => ({ path: join(folder, ".codex/prompts") }));
  const own = { path: join(codexHome, "prompts") };
  const rest = [...pluginSources(fromPlugins), ...claudeSources(loaded)];
  if (loaded.trust === "trusted") return [...inProject, own, ...rest];
  const bounded = inProject.map((source) => ({ ...source, boundary: loaded.project.root }));
  return [own, ...bounded, ...rest];
}

function filesOf(sources: Source[], errors: Findings["errors"]): PromptFile[] {
  const files = new Map<string, PromptFile>();
  for (const source of sources.filter(({ path }) => existsSync(path))) {
    try {
      for (const [stem, path] of namedFiles(source)) {
        const name = `${source.prefix ?? ""}${stem}`.toLowerCase().replaceAll(" ", "-");
        if (!files.has(name)) files.set(name, { ...source, path, name });
      }
    } catch (error) {
      errors.push({ path: source.path, message: `It cannot be listed: ${fileErrorReason(error)}.` });
    }
  }
  return [...files.values()];
}

function readPrompt({ name, path, boundary }: PromptFile): { yaml: string | null; body: string } {
  if (!namePattern().test(name))
    throw new UserError('Its name cannot be typed as a command. Use letters, digits, "-" and "_".');
  if (boundary && !isInside(boundary, path)) throw new UserError(`The prompt ${path} is a link out of ${boundary}.`);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UserError(`The prompt ${path} is not a file.`);
  refusePlantedLink(path);
  const parts = splitFrontMatter(readOptionalText(path) ?? "");
  if (parts.body === "") throw new UserError(`The prompt ${path} is empty. Write the message in it.`);
  return parts;
}

/** A skill that is switched off, or that is for the model alone, is no command. */
function isForUser(
  { claudeKind, name, path }: PromptFile,
  fields: Record<string, unknown>,
  loaded?: LoadedConfig,
): boolean {
  if (claudeKind !== "skills" || !loaded) return true;
  const skill = { name: typeof fields.name === "string" ? fields.name : name, path: realPath(path) };
  return fields["user-invocable"] !== "false" && isEnabled(skill, loaded.config);
}

async function describe(file: PromptFile, loaded?: LoadedConfig): Promise<SavedPrompt | null> {
  const { yaml, body } = readPrompt(file);
  const fields = await readFields(yaml ?? "", file.claudeKind !== undefined);
  if (!isForUser(file, fields, loaded)) return null;
  const { description, "argument-hint": hint } = fields;
  const summary = typeof description === "string" && description !== "" ? description : body;
  const listHint = Array.isArray(hint) ? `[${hint.join(", ")}]` : null;
  return {
    name: file.name,
    description: summary.slice(0, MAX_DESCRIPTION_LENGTH).split("\n")[0] ?? "",
    argumentHint: typeof hint === "string" ? hint : listHint,
    path: file.path,
  };
}

async function promptsIn(sources: Source[], loaded?: LoadedConfig): Promise<Findings> {
  const { data, errors }: Findings = { data: [], errors: [] };
  for (const file of filesOf(sources, errors)) {
    try {
      const prompt = await describe(file, loaded);
      if (prompt) data.push(prompt);
    } catch (error) {
      errors.push({ path: file.path, message: errorMessage(error) });
    }
  }
  return { data, errors };
}

export function findPrompts(search: PromptSearch): Promise<Findings> {
  return promptsIn(sourcesOf(search), search.loaded);
}

export function promptsOfPlugin(parts: Contribution[]): Promise<Findings> {
  return promptsIn(pluginSources(parts));
}

/** Null unless `text` is `/NAME` or `/prompts:NAME` of a saved prompt, with any arguments after it. */
export async function expandPrompt(text: string, search: PromptSearch): Promise<Expansion | null> {
  const [, name, given = ""] = /^\/(?:prompts:)?(\S+)([^]*)$/.exec(text) ?? [];
  const files = filesOf(sourcesOf(search), []);
  const wanted = name?.toLowerCase();
  // A command in a subfolder also goes by its own name, if no other has that.
  const nested = files.filter((each) => each.claudeKind && !each.prefix && each.name.endsWith(`:${wanted}`));
  const file = files.find((each) => each.name === wanted) ?? (nested.length === 1 ? nested[0] : undefined);
  if (!file) return null;
  const { yaml, body } = readPrompt(file);
  if (!file.claudeKind) return { text: fillIn(body, given.trim()) };
  const fields = await readFields(yaml ?? "", true);
  if (!isForUser(file, fields, search.loaded)) return null;
  const names = [fields.arguments].flat().flatMap((each) => (typeof each === "string" ? each.split(/[\s,]+/) : []));
  const variables = claudeVariables(file.path, search.loaded, file.variables);
  const filled = fillTemplate(body, { given: given.trim(), names, variables });
  if (file.claudeKind === "commands") return filled;
  return { ...filled, text: `${filled.text}\n\nThe files of this skill are in ${dirname(file.path)}.` };
}
