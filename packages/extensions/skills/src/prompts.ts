// Saved prompts: `prompts/NAME.md`, run as `/NAME`.
import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isInside, type LoadedConfig, pathsIn, readOptionalText, refusePlantedLink } from "@codex/config";
import type { Contribution } from "@codex/extension";
import { errorMessage, fileErrorReason, lazy, type Result, type SavedPrompt, UserError } from "@codex/protocol";
import { readFields, splitFrontMatter } from "./front-matter.ts";
import { fillIn } from "./prompt-arguments.ts";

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
}

interface PromptFile extends Source {
  name: string;
}

type Findings = Result<"prompts/list">;

function pluginSources(parts: Contribution[]): Source[] {
  return parts.map(({ path, pluginName, root }) => ({ path, prefix: `${pluginName}:`, boundary: root }));
}

/** In order of precedence, highest first. */
function sourcesOf({ loaded, codexHome, fromPlugins }: PromptSearch): Source[] {
  const inProject = loaded.project.folders.toReversed().map((folder) => ({ path: join(folder, ".codex/prompts") }));
  const own = { path: join(codexHome, "prompts") };
  if (loaded.trust === "trusted") return [...inProject, own, ...pluginSources(fromPlugins)];
  const bounded = inProject.map((source) => ({ ...source, boundary: loaded.project.root }));
  return [own, ...bounded, ...pluginSources(fromPlugins)];
}

function filesOf(sources: Source[], errors: Findings["errors"]): PromptFile[] {
  const files = new Map<string, PromptFile>();
  for (const source of sources.filter(({ path }) => existsSync(path))) {
    try {
      const paths = pathsIn(source.path).filter((path) => /^[^.].*\.md$/i.test(basename(path)));
      for (const path of paths) {
        const stem = basename(path).slice(0, -".md".length);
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

async function describe(file: PromptFile): Promise<SavedPrompt> {
  const { yaml, body } = readPrompt(file);
  const { description, "argument-hint": hint } = await readFields(yaml ?? "");
  const summary = typeof description === "string" && description !== "" ? description : body;
  const listHint = Array.isArray(hint) ? `[${hint.join(", ")}]` : null;
  return {
    name: file.name,
    description: summary.slice(0, MAX_DESCRIPTION_LENGTH).split("\n")[0] ?? "",
    argumentHint: typeof hint === "string" ? hint : listHint,
    path: file.path,
  };
}

async function promptsIn(sources: Source[]): Promise<Findings> {
  const { data, errors }: Findings = { data: [], errors: [] };
  for (const file of filesOf(sources, errors)) {
    try {
      data.push(await describe(file));
    } catch (error) {
      errors.push({ path: file.path, message: errorMessage(error) });
    }
  }
  return { data, errors };
}

export function findPrompts(search: PromptSearch): Promise<Findings> {
  return promptsIn(sourcesOf(search));
}

export function promptsOfPlugin(parts: Contribution[]): Promise<Findings> {
  return promptsIn(pluginSources(parts));
}

/** Null unless `text` is `/NAME` or `/prompts:NAME` of a saved prompt, with any arguments after it. */
export function expandPrompt(text: string, search: PromptSearch): string | null {
  const [, name, given = ""] = /^\/(?:prompts:)?(\S+)([^]*)$/.exec(text) ?? [];
  const file = filesOf(sourcesOf(search), []).find((each) => each.name === name?.toLowerCase());
  return file ? fillIn(readPrompt(file).body, given.trim()) : null;
}
