// The title of a tool that has no item of its own. To give a tool better words, add it to DESCRIBERS.
// It is worked out when an item is sent, so that stored threads get it too.
import { isRecord, type ItemOf, type ThreadItem, type Turn } from "@codex/protocol";

type ToolCall = ItemOf<"dynamicToolCall">;
/** As the model sent them, so any of them may be missing or of another type. */
type Arguments = Record<string, unknown>;

interface Description {
  verbs: [running: string, done: string];
  object: string;
  /** Shown between the heading and the result. */
  source?: string;
  /** Takes out of the result what only the model needs. */
  tidy?: (result: string) => string;
}

/** Joins the strings and numbers among `parts`. */
function words(parts: unknown[], separator = " "): string {
  return parts.filter((part) => (typeof part === "string" && part !== "") || typeof part === "number").join(separator);
}

function clipped(text: string, length: number): string {
  const line = text.slice(0, length + 1).replaceAll(/\s+/g, " ");
  return text.length > length ? `${line.slice(0, length - 1)}…` : line;
}

function browserStep(step: unknown): string {
  const { action, url, selector, text } = isRecord(step) ? step : {};
  const quoted = typeof text === "string" ? JSON.stringify(clipped(text, 60)) : undefined;
  return words([words([action]).replace("_", " "), url, selector, quoted]);
}

function desktopStep({ action, button, direction, key, text, x, y, to_x, to_y }: Arguments): string {
  const quoted = typeof text === "string" ? JSON.stringify(clipped(text, 60)) : undefined;
  const path = words([words([x, y], ","), words([to_x, to_y], ",")], " to ");
  return words([words([action]).replace("_", " "), button, direction, key, quoted, path]);
}

function scriptOutput(result: string): string {
  return result.replace(/^Script (.*)\nWall time .*\nOutput:\n/, (_, state: string) =>
    state === "completed" || state === "failed" ? "" : `Script ${state}\n`,
  );
}

const withoutDone = (result: string): string => result.replaceAll(/^(\d+\. \w+: )?Done\.$\n?/gm, "");

const DESCRIBERS: Record<string, (input: Arguments) => Description> = {
  lsp: ({ operation, path, line, column, query }) => ({
    verbs: ["Looking up", "Looked up"],
    object: words([words([operation]).replace("_", " "), query, words([path, line, column], ":")]),
  }),
  debug: ({ action, program, expression, pid, port }) => ({
    verbs: ["Debugging", "Debugged"],
    object: words([words([action]).replace("_", " "), program, expression, pid, port]),
  }),
  monitor_start: ({ description, command }) => ({
    verbs: ["Starting to watch", "Started to watch"],
    object: words([description, command], ": "),
  }),
  web_fetch: ({ url }) => ({ verbs: ["Fetching", "Fetched"], object: words([url]) }),
  monitor_list: () => ({ verbs: ["Listing", "Listed"], object: "monitors" }),
  monitor_stop: ({ id }) => ({ verbs: ["Stopping", "Stopped"], object: words(["monitor", id]) }),
  browser_action: (step) => ({ verbs: ["Browsing", "Browsed"], object: browserStep(step), tidy: withoutDone }),
  browser_batch: ({ actions }) => ({
    verbs: ["Browsing", "Browsed"],
    object: words(Array.isArray(actions) ? actions.map(browserStep) : [], ", "),
    tidy: withoutDone,
  }),
  computer_use: (input) => ({
    verbs: ["Using the desktop", "Used the desktop"],
    object: desktopStep(input),
    tidy: withoutDone,
  }),
  exec: ({ input }) => ({ verbs: ["Running", "Ran"], object: "a script", source: words([input]), tidy: scriptOutput }),
  wait: ({ cell_id, terminate }) => ({
    verbs: terminate ? ["Stopping", "Stopped"] : ["Waiting for", "Waited for"],
    object: words(["script", cell_id]),
    tidy: scriptOutput,
  }),
};

function describe({ tool, namespace, arguments: given }: ToolCall): Description {
  const input = isRecord(given) ? given : {};
  const describer = namespace === null && Object.hasOwn(DESCRIBERS, tool) ? DESCRIBERS[tool] : undefined;
  if (describer) return describer(input);
  const mainArgument = Object.values(input).find((value) => typeof value === "string");
  return { verbs: ["Calling", "Called"], object: words([tool, clipped(mainArgument ?? "", 120)]) };
}

export function withDisplay(item: ThreadItem): ThreadItem {
  if (item.type !== "dynamicToolCall") return item;
  const { verbs, object, source = "", tidy = String } = describe(item);
  const result = (item.contentItems ?? []).map((part) => (part.type === "inputText" ? part.text : "[image]"));
  const verb = verbs[item.status === "inProgress" ? 0 : 1];
  return { ...item, display: { verb, object, source, output: tidy(result.join("\n")) } };
}

/** Only a client that takes extensions gets our additions to an item. */
export function itemFor({ takesExtensions }: { takesExtensions: boolean }, item: ThreadItem): ThreadItem {
  if (takesExtensions) return withDisplay(item);
  if (item.type === "userMessage" && item.origin) return { ...item, origin: undefined };
  if (item.type === "commandExecution" && (item.stopped || item.cutOff || item.origin))
    return { ...item, stopped: undefined, cutOff: undefined, origin: undefined };
  if (item.type === "contextCompaction") return { type: item.type, id: item.id };
  if (item.type !== "collabAgentToolCall") return item;
  const { agentNames: _, ...call } = item;
  return call;
}

export function turnsFor(client: { takesExtensions: boolean }, turns: Turn[]): Turn[] {
  return turns.map((turn) => ({ ...turn, items: turn.items.map((item) => itemFor(client, item)) }));
}
