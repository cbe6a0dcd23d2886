// Which tools a thread may call, and which of them its model is shown.
import { isDeepStrictEqual } from "node:util";
import type { Config } from "@codex/config";
import type { ToolOffer } from "@codex/extension";
import { type ModelProfile, type ModelRequest, type SearchMode, modelTraits } from "@codex/models";
import type { HistoryItem, Message, ToolSpec } from "@codex/protocol";
import { type Tool, ToolRegistry, toolSpec } from "@codex/tools";
import { type Budget, capTokens } from "../context/budget.ts";
import { toolTokens } from "../context/tokens.ts";
import { type Abilities, firstAbilities } from "../prompt/environment.ts";
import type { ThreadSettings } from "../settings.ts";
import { CALL_TOOL, callTool } from "./call-tool.ts";
import { isEssential, simplified } from "./essential-tools.ts";
import { ToolListing, type WantedTools } from "./tool-listing.ts";
import { toolSearch } from "./tool-search.ts";
import { usableTools } from "./usable-tools.ts";

const MAX_ADDED_TOOLS = 30;

export interface ToolSources {
  builtIn: Tool[];
  /** From the client and from extensions. */
  added: Tool[];
  loaded: Set<string>;
  listings: Map<string, ToolListing>;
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

interface CurrentTools extends WantedTools {
  /** A tool in here runs when it is called, whether or not it was offered. */
  readonly registry: ToolRegistry;
  /** Shown in place of the others, where an extension wants that. Only the model can call them. */
  readonly replacements: Tool[];
  /** The tools that the model is told of from the start, directly or by a replacement. */
  readonly shownNames: string[];
  webSearch: ModelRequest["webSearch"];
}

export interface ToolSet extends Omit<CurrentTools, "loadedNames" | "addedNames"> {
  /** The tools that the model has asked for or called. */
  loaded: Set<string>;
  /** What the next request lists. */
  readonly listed: ToolSpec[];
  /** Call before each request: the messages that tell the model how its tools differ from what it knows. */
  changes(history: readonly HistoryItem[]): Message[];
  /** Call when the history has been replaced, which voids every cache anyway. */
  relist(): void;
}

export const NO_TOOLS: ToolSet & CurrentTools = {
  registry: new ToolRegistry([]),
  replacements: [],
  shownNames: [],
  offered: [],
  loadedNames: [],
  addedNames: [],
  loaded: new Set(),
  listed: [],
  changes: () => [],
  relist: () => {},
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

/** An added tool takes the place of a built-in one with the same name. */
function currentTools(sources: ToolSources): CurrentTools {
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
  // A small model cannot manage a call within a call, so its list grows instead.
  const followsChanges = sources.profile.traits.searchesForTools && !sources.budget.isSmall && !off.includes(CALL_TOOL);
  const helpers = [...search, ...(followsChanges && listed.length + added.length > 0 ? [callTool] : [])];

  const takesGrammar =
    settings.provider.wire === "responses" && modelTraits(settings.model).editing === "freeformPatch";
  const specOf = (tool: Tool): ToolSpec => ({ ...toolSpec(tool), grammar: takesGrammar ? tool.grammar : undefined });
  const eager = (tools: Tool[]): Tool[] => tools.filter((tool) => !deferred.includes(tool));
  const shown = eager([...listed, ...added]);
  const replacements = sources.replaceOffer({ model: settings.model, shown, deferred });
  const ownSpecs = eager(listed).map(specOf);
  const own = hasTightToolBudget(sources) ? simplified(ownSpecs) : ownSpecs;
  const always = replacements?.map(specOf) ?? [...own, ...eager([...added, ...helpers]).map(specOf)];
  const loadedTools = (): Tool[] =>
    replacements ? [] : [...loaded].flatMap((name) => deferred.filter((tool) => tool.name === name));
  return {
    registry: new ToolRegistry([...enabled, ...sources.added, ...helpers]),
    replacements: replacements ?? [],
    shownNames: shown.map(({ name }) => name),
    get offered() {
      return sources.mask([...always, ...loadedTools().map(specOf)]);
    },
    get loadedNames() {
      return loadedTools().map(({ name }) => name);
    },
    addedNames: added.map(({ name }) => name),
    webSearch: sources.allows("web_search") ? webSearch(config, settings) : undefined,
  };
}

/** `current` gives the added tools as they are now. Of two with one name, the first counts. */
export function toolSet(sources: Omit<ToolSources, "added">, current: () => Tool[]): ToolSet {
  const { listings, settings, profile } = sources;
  const key = `${settings.provider.id} ${settings.model}`;
  let built: { from: Tool[]; added: Tool[]; set: CurrentTools } | undefined;
  const latest = (): CurrentTools => {
    const tools = current().filter(({ name }) => sources.allows(name));
    if (built?.from.length === tools.length && built.from.every((tool, index) => tool === tools[index]))
      return built.set;
    const firstOfName = new Map(tools.toReversed().map((tool) => [tool.name, tool]));
    const added = tools.filter((tool) => firstOfName.get(tool.name) === tool);
    built = { from: tools, added, set: currentTools({ ...sources, added }) };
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
    get listed() {
      return latest() === NO_TOOLS ? [] : (listings.get(key)?.listed ?? latest().offered);
    },
    changes(history) {
      const wanted = latest();
      if (wanted === NO_TOOLS) return [];
      const listing = listings.get(key) ?? new ToolListing(key);
      listings.set(key, listing);
      const { offered, loadedNames, addedNames } = wanted;
      const canFollow = profile.traits.takesLaterTools || offered.some(({ name }) => name === CALL_TOOL);
      // A thread that is resumed under other permissions keeps the list that it began with.
      const abilities = listing.listed ? null : firstAbilities(history);
      if (abilities && !isDeepStrictEqual(abilities, sources.abilities))
        listing.update(currentTools({ ...sources, abilities, added: built?.added ?? [] }), history, canFollow);
      return listing.update({ offered, loadedNames, addedNames }, history, canFollow);
    },
    relist: () => listings.clear(),
    loaded: sources.loaded,
    webSearch: latest().webSearch,
  };
}
