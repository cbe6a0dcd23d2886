// Which tools a thread may call, and which of them its model is shown.
import type { Config } from "@codex/config";
import type { ToolOffer } from "@codex/extension";
import { type ModelProfile, type ModelRequest, type SearchMode, modelTraits } from "@codex/models";
import type { ToolSpec } from "@codex/protocol";
import { type Tool, ToolRegistry, toolSpec } from "@codex/tools";
import { type Budget, capTokens } from "../context/budget.ts";
import { toolTokens } from "../context/tokens.ts";
import type { Abilities } from "../prompt/environment.ts";
import type { ThreadSettings } from "../settings.ts";
import { CALL_TOOL, callTool } from "./call-tool.ts";
import { isEssential, simplified } from "./essential-tools.ts";
import { toolSearch } from "./tool-search.ts";
import { usableTools } from "./usable-tools.ts";

const MAX_ADDED_TOOLS = 30;

export interface ToolSources {
  builtIn: Tool[];
  /** From the client and from extensions. */
  added: Tool[];
  loaded: Set<string>;
  mask: (specs: ToolSpec[]) => ToolSpec[];
  allows: (name: string) => boolean;
  /** What extensions want shown in place of an offer, if anything. */
  replaceOffer: (offer: ToolOffer) => Tool[] | undefined;
  abilities: Abilities;
  config: Config;
  settings: ThreadSettings;
  profile: ModelProfile;
  budget: Budget;
}

export interface ToolSet {
  /** A tool in here runs when it is called, whether or not it was offered. */
  readonly registry: ToolRegistry;
  /** Shown in place of the others, where an extension wants that. Only the model can call them. */
  readonly replacements: Tool[];
  /** The tools that the model is told of from the start, directly or by a replacement. */
  readonly shownNames: string[];
  /** All that the model should know of now. */
  readonly offered: ToolSpec[];
  /** While this stays the same, a model that got an earlier list can be told of the difference. */
  readonly listKey: string;
  /** The tools that the model has asked for or called. */
  loaded: Set<string>;
  webSearch: ModelRequest["webSearch"];
}

export const NO_TOOLS: ToolSet = {
  registry: new ToolRegistry([]),
  replacements: [],
  shownNames: [],
  offered: [],
  listKey: "",
  loaded: new Set(),
  webSearch: undefined,
};

function switchedOff({ tools = {}, features = {} }: Config): string[] {
  return [
    ...(features.shell_tool === false ? ["exec_command", "write_stdin"] : []),
    ...(tools.view_image === false || features.view_image === false ? ["view_image"] : []),
    ...(tools.update_plan?.enabled === false ? ["update_plan"] : []),
  ];
}

/** Tools that are not even listed, since others do their work or the model cannot use them. */
function unlisted({ settings, config, profile, budget }: ToolSources): string[] {
  const asksUser =
    !settings.attendedPolicy && (settings.mode === "plan" || config.features?.default_mode_request_user_input);
  const patches = profile.traits.editing !== "fileTools" && !budget.isSmall;
  return [
    ...(patches ? ["write_file", "edit_file"] : ["apply_patch"]),
    ...(asksUser ? [] : ["request_user_input"]),
    ...(profile.supportsVision ? [] : ["view_image"]),
    ...profile.traits.unsuitedTools,
  ];
}

function hasTightToolBudget({ budget, profile }: ToolSources): boolean {
  return budget.isSmall && !profile.traits.fitsOwnTools;
}

/** Added tools are shown while they are few and small. A small window gets only the tools that every task needs. */
function deferredAmong(builtIn: Tool[], sources: ToolSources): Tool[] {
  const { added, budget } = sources;
  const eager = added.filter((tool) => !tool.deferred);
  const tooMany =
    eager.length > MAX_ADDED_TOOLS || toolTokens(eager.map(toolSpec)) > capTokens(budget, "toolDefinitions");
  return [
    ...builtIn.filter((tool) => tool.deferred || (hasTightToolBudget(sources) && !isEssential(tool.name))),
    ...added.filter((tool) => tooMany || tool.deferred),
  ];
}

function searchMode(config: Config, { model, provider }: ThreadSettings): SearchMode | undefined {
  if (provider.wire !== "responses") return undefined;
  if (config.web_search) return config.web_search === "disabled" ? undefined : config.web_search;
  const older = config.tools?.web_search;
  const live = typeof older === "boolean" ? older : config.features?.web_search_request;
  if (live) return "live";
  const cached = config.features?.web_search_cached ?? (live !== false && modelTraits(model).hasHostedSearch);
  return cached ? "cached" : undefined;
}

function webSearch(config: Config, settings: ThreadSettings): ToolSet["webSearch"] {
  const mode = searchMode(config, settings);
  const options = config.tools?.web_search;
  return mode && { ...(typeof options === "object" ? options : {}), mode };
}

/** True where the model is sure to need no `call_tool`. Claude keeps it, since a gateway may pass definitions on as text. */
function callsLaterToolsDirectly({ profile: { traits }, settings }: ToolSources, isReplaced: boolean): boolean {
  return traits.fitsOwnTools || (isReplaced && traits.takesLaterTools && settings.provider.wire === "responses");
}

/** An added tool takes the place of a built-in one with the same name. */
function currentTools(sources: ToolSources): ToolSet {
  const { builtIn, loaded, config, settings } = sources;
  const added = sources.added.filter((tool) => !tool.isUnavailable);
  if (config.tools?.enabled === false) return NO_TOOLS;
  const off = [...switchedOff(config), ...sources.added.map(({ name }) => name)];
  const enabled = builtIn.filter(({ name }) => !off.includes(name) && sources.allows(name));
  const hidden = unlisted(sources);
  const listed = usableTools(
    enabled.filter(({ name }) => !hidden.includes(name)),
    sources.abilities,
    config.allow_login_shell ?? true,
  );
  const deferred = deferredAmong(listed, { ...sources, added });
  const needsSearch = deferred.some((tool) => sources.profile.traits.searchesForTools || !tool.deferred);
  const search = needsSearch && !off.includes("tool_search") ? [toolSearch(deferred, loaded)] : [];

  const takesGrammar =
    settings.provider.wire === "responses" && modelTraits(settings.model).editing === "freeformPatch";
  const specOf = (tool: Tool): ToolSpec => ({ ...toolSpec(tool), grammar: takesGrammar ? tool.grammar : undefined });
  const eager = (tools: Tool[]): Tool[] => tools.filter((tool) => !deferred.includes(tool));
  const shown = eager([...listed, ...added]);
  const replacements = sources.replaceOffer({ model: settings.model, shown, deferred });
  const callsDirectly = callsLaterToolsDirectly(sources, replacements !== undefined);
  const needsCallTool = !callsDirectly && listed.length + added.length > 0 && !off.includes(CALL_TOOL);
  const calling = needsCallTool ? [callTool] : [];
  const ownSpecs = eager(listed).map(specOf);
  const own = hasTightToolBudget(sources) ? simplified(ownSpecs) : ownSpecs;
  const always = [
    ...(replacements ? [] : own),
    ...[...(replacements ?? eager([...added, ...search])), ...calling].map(specOf),
  ];
  const loadedTools = (): Tool[] =>
    replacements ? [] : [...loaded].flatMap((name) => deferred.filter((tool) => tool.name === name));
  return {
    registry: new ToolRegistry([...enabled, ...sources.added, ...search, ...calling]),
    replacements: replacements ?? [],
    shownNames: shown.map(({ name }) => name),
    get offered() {
      return sources.mask([...always, ...loadedTools().map(specOf)]);
    },
    get listKey() {
      const canFollow = needsCallTool || (callsDirectly && always.length > 0);
      if (!canFollow) return this.offered.map(({ name }) => name).join();
      return replacements ? "replaced" : "plain";
    },
    loaded,
    webSearch: sources.allows("web_search") ? webSearch(config, settings) : undefined,
  };
}

/** `current` gives the added tools as they are now. Of two with one name, the first counts. */
export function toolSet(sources: Omit<ToolSources, "added">, current: () => Tool[]): ToolSet {
  let built: { from: Tool[]; set: ToolSet } | undefined;
  const latest = (): ToolSet => {
    const tools = current().filter(({ name }) => sources.allows(name));
    if (built?.from.length === tools.length && built.from.every((tool, index) => tool === tools[index]))
      return built.set;
    const firstOfName = new Map(tools.toReversed().map((tool) => [tool.name, tool]));
    const added = tools.filter((tool) => firstOfName.get(tool.name) === tool);
    built = { from: tools, set: currentTools({ ...sources, added }) };
    return built.set;
  };
  return {
    get registry() {
      return latest().registry;
    },
    get replacements() {
      return latest().replacements;
    },
    get shownNames() {
      return latest().shownNames;
    },
    get offered() {
      return latest().offered;
    },
    get listKey() {
      return latest().listKey;
    },
    loaded: sources.loaded,
    webSearch: latest().webSearch,
  };
}
