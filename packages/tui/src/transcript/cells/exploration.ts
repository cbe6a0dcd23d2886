import type { CommandAction, ItemOf, ThreadItem } from "@codex/protocol";
import { hangWrapped, oneLine, shortPath } from "../../text/layout.ts";
import { bullet, type Cell, fold } from "../cell.ts";
import { commandCell } from "./command.ts";

type Command = ItemOf<"commandExecution">;

/** A command of the model's that only reads, lists or searches, and has not failed. */
export function isExploration(item: ThreadItem): boolean {
  if (item.type !== "commandExecution" || item.source === "userShell" || item.commandActions.length === 0) return false;
  const foundNothing = item.exitCode === 1 && !item.aggregatedOutput;
  const isSound = item.status === "inProgress" || item.status === "completed" || foundNothing;
  return isSound && item.commandActions.every(({ type }) => type !== "unknown");
}

function describe(action: CommandAction, cwd: string): [verb: string, object: string] {
  if (action.type === "read") return ["Read", shortPath(action.path, cwd)];
  if (action.type === "listFiles") return ["List", shortPath(action.path ?? ".", cwd)];
  const place = action.type === "search" && action.path ? ` in ${shortPath(action.path, cwd)}` : "";
  return ["Search", oneLine((action.type === "search" && action.query) || action.command, 200) + place];
}

/** A run of reads and searches as one entry. */
export function explorationCell(items: Command[], running: boolean): Cell {
  return (renderContext, whole) => {
    if (whole) return items.flatMap((item) => commandCell(item)(renderContext, true));
    const { theme, width, cwd } = renderContext;
    const groups: { verb: string; objects: Set<string> }[] = [];
    for (const [verb, object] of items.flatMap((item) => item.commandActions.map((action) => describe(action, cwd)))) {
      const last = groups.at(-1);
      if (last?.verb === verb && verb !== "Search") last.objects.add(object);
      else groups.push({ verb, objects: new Set([object]) });
    }
    const lines = groups.flatMap(({ verb, objects }) =>
      hangWrapped(`  ${theme.accent(verb)} `, [...objects].join(", "), width),
    );
    return [
      bullet(running ? "running" : "good", renderContext) + theme.bold(running ? "Exploring" : "Explored"),
      ...fold(lines, 4, 8, renderContext),
    ];
  };
}
