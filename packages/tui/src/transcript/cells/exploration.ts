import { type CommandAction, firstFew, type ItemOf, type ThreadItem } from "@codex/protocol";
import { hangWrapped, oneLine, shortPath } from "../../text/layout.ts";
import { asStep, bullet, type Cell } from "../cell.ts";
import { commandCell } from "./command.ts";

type Command = ItemOf<"commandExecution">;

const NAMED_OBJECTS = 8;
const VERBS = {
  read: ["Reading", "Read"],
  list: ["Listing", "Listed"],
  search: ["Searching for", "Searched for"],
} as const;

/** A command of the model's that only reads, lists or searches, and has not failed. */
export function isExploration(item: ThreadItem): boolean {
  if (item.type !== "commandExecution" || item.source === "userShell" || item.commandActions.length === 0) return false;
  const foundNothing = item.exitCode === 1 && !item.aggregatedOutput;
  const isSound = item.status === "inProgress" || item.status === "completed" || foundNothing;
  return isSound && item.commandActions.every(({ type }) => type !== "unknown");
}

function describe(action: CommandAction, cwd: string): [kind: keyof typeof VERBS, object: string] {
  if (action.type === "read") return ["read", shortPath(action.path, cwd)];
  if (action.type === "listFiles") return ["list", shortPath(action.path ?? ".", cwd)];
  const place = action.type === "search" && action.path ? ` in ${shortPath(action.path, cwd)}` : "";
  return ["search", oneLine((action.type === "search" && action.query) || action.command, 200) + place];
}

/** A run of reads and searches, with a line for each kind. */
export function explorationCell(items: Command[], running: boolean): Cell {
  return asStep((renderContext, whole) => {
    if (whole) return items.flatMap((item) => commandCell(item)(renderContext, true));
    const { theme, width, cwd } = renderContext;
    const groups = new Map<keyof typeof VERBS, Set<string>>();
    for (const [kind, object] of items.flatMap((item) => item.commandActions.map((action) => describe(action, cwd))))
      groups.set(kind, (groups.get(kind) ?? new Set()).add(object));
    return [...groups].flatMap(([kind, objects]) => {
      const lead = `${bullet(running ? "running" : "good", renderContext)}${theme.bold(VERBS[kind][running ? 0 : 1])} `;
      return hangWrapped(lead, firstFew([...objects], NAMED_OBJECTS), width);
    });
  });
}
