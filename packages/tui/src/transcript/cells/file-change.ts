import type { FileUpdateChange, ItemOf } from "@codex/protocol";
import { CHANGE_VERBS, diffLines } from "@codex/ui-model";
import { drawDiff } from "../../text/diff.ts";
import { shortPath } from "../../text/layout.ts";
import type { RenderContext } from "../../text/theme.ts";
import { bullet, type Cell, fold } from "../cell.ts";

const SHOWN_LINES = { add: 20, delete: 0, update: 60 };
const SHOWN_CHARACTERS = 500;

export function changeLines(
  change: FileUpdateChange,
  renderContext: RenderContext,
  whole: boolean,
  verbs = CHANGE_VERBS,
): string[] {
  const { theme, cwd } = renderContext;
  const { path, kind } = change;
  const rows = diffLines(change);
  const total = (wanted: string): number => rows.filter((row) => row.kind === wanted).length;
  const target = kind.type === "update" && kind.move_path ? ` → ${shortPath(kind.move_path, cwd)}` : "";
  const counts = `${theme.good(`+${total("add")}`)} ${theme.bad(`-${total("remove")}`)}`;
  const verb = target && verbs === CHANGE_VERBS ? "Renamed" : verbs[kind.type];
  const name = `${theme.bold(verb)} ${shortPath(path, cwd)}${target}`;
  // "+0 -0" would be untrue of a file whose content is left out.
  if (rows.length === 0) return [target ? name : `${name} ${theme.dim("(no lines to show)")}`];
  const heading = `${name} ${counts}`;
  if (whole) return [heading, ...drawDiff(rows, renderContext)];
  const clipped = rows.map((row) =>
    row.text.length > SHOWN_CHARACTERS ? { ...row, text: `${row.text.slice(0, SHOWN_CHARACTERS)}…` } : row,
  );
  return [heading, ...fold(drawDiff(clipped, renderContext), SHOWN_LINES[kind.type], 0, renderContext)];
}

export function fileChangeCell({ changes, status }: ItemOf<"fileChange">): Cell {
  return (renderContext, whole) => {
    if (status !== "completed") {
      const paths = changes.map(({ path }) => shortPath(path, renderContext.cwd)).join(", ");
      return [
        `${bullet("bad", renderContext)}${renderContext.theme.bold(status === "declined" ? "Did not change" : "Could not change")} ${paths}`,
      ];
    }
    return changes.flatMap((change) => {
      const [heading, ...rest] = changeLines(change, renderContext, whole);
      return [bullet("good", renderContext) + heading, ...rest];
    });
  };
}
