// A request's list of tools is the start of what a provider caches, so it stays as it first was. A tool that comes, goes
// or changes later is told of at the end of the history.
import { type HistoryItem, type Message, textMessage, type ToolSpec } from "@codex/protocol";
import { CALL_TOOL } from "./call-tool.ts";

export interface WantedTools {
  /** All that the model should know of now. */
  offered: ToolSpec[];
  /** Those among them that came from `tool_search`. */
  loadedNames: string[];
  /** Those that came from a server, a client or an extension. */
  addedNames: string[];
}

function definitionText({ name, description, parameters }: ToolSpec): string {
  return JSON.stringify({ name, description, parameters });
}

/** The tools that `history` defines, as last defined. A withdrawn one is null. */
export function toolsDefinedIn(history: readonly HistoryItem[]): Map<string, ToolSpec | null> {
  const defined = new Map<string, ToolSpec | null>();
  for (const item of history) {
    if (item.type !== "message") continue;
    for (const spec of item.tools ?? []) defined.set(spec.name, spec);
    for (const name of item.withdrawn_tools ?? []) defined.set(name, null);
  }
  return defined;
}

/** A wire that can define tools in mid-conversation sends `tools`, and any other sends the text. */
function definitions(tools: ToolSpec[]): Message {
  const lead = `These definitions hold from now on. Call a tool that is not in your list through ${CALL_TOOL}.`;
  return { ...textMessage("developer", ["<tools>", lead, ...tools.map(definitionText), "</tools>"].join("\n")), tools };
}

function withdrawal(names: string[]): Message {
  const text = `<tools>\nThese can no longer be called: ${names.join(", ")}.\n</tools>`;
  return { ...textMessage("developer", text), withdrawn_tools: names };
}

function isSame(known: ToolSpec | null | undefined, spec: ToolSpec): boolean {
  return known === spec || (!!known && definitionText(known) === definitionText(spec));
}

function hasCallTool(tools: ToolSpec[]): boolean {
  return tools.some(({ name }) => name === CALL_TOOL);
}

function recordedList(history: readonly HistoryItem[], model: string): ToolSpec[] | undefined {
  const records = history.flatMap((item) => (item.type === "message" && item.listed_tools) || []);
  return records.findLast((record) => record.model === model)?.tools;
}

/** One model's list of tools in one thread. */
export class ToolListing {
  readonly #model: string;
  #listed: ToolSpec[] | null = null;

  constructor(model: string) {
    this.#model = model;
  }

  /** Null before the first request. */
  get listed(): ToolSpec[] | null {
    return this.#listed;
  }

  /** Call before each request, and add the result to the history. `canFollow` says whether the model can use a tool that it is only told of. */
  update(
    { offered, loadedNames, addedNames }: WantedTools,
    history: readonly HistoryItem[],
    canFollow: boolean,
  ): Message[] {
    if (!canFollow) {
      this.#listed = offered;
      return [];
    }
    const defined = toolsDefinedIn(history);
    // A resumed or forked thread gets the list that it began with, unless tools are now called in another way.
    const recorded = recordedList(history, this.#model);
    if (recorded && hasCallTool(recorded) === hasCallTool(offered)) this.#listed ??= recorded;
    const cameLater = (name: string): boolean =>
      loadedNames.includes(name) || (defined.has(name) && addedNames.includes(name));
    this.#listed ??= offered.filter(({ name }) => !cameLater(name));
    const known = new Map([...this.#listed.map((spec) => [spec.name, spec] as const), ...defined]);
    const changed = offered.filter((spec) => !isSame(known.get(spec.name), spec));
    const gone = [...known].flatMap(([name, spec]) =>
      spec && !offered.some((each) => each.name === name) ? [name] : [],
    );
    const news = [
      ...(gone.length > 0 ? [withdrawal(gone)] : []),
      ...(changed.length > 0 ? [definitions(changed)] : []),
    ];
    if (news[0] && !recorded) news[0].listed_tools = { model: this.#model, tools: this.#listed };
    return news;
  }
}
