import type { FileUpdateChange, ItemOf } from "@codex/protocol";
import { CHANGE_VERBS, type DiffLine, diffLines } from "@codex/ui-model";
import { drawDiff } from "../../text/diff.ts";
import { hangWrapped, shortPath, wrap } from "../../text/layout.ts";
import type { RenderContext } from "../../text/theme.ts";
import { bullet, type Cell, foldNote } from "../cell.ts";

const SHOWN_LINES = { add: 12, delete: 0, update: 40 };
const SHOWN_CHARACTERS = 500;

export function changeCounts(change: FileUpdateChange, { theme }: RenderContext, rows = diffLines(change)): string {
  const total = (wanted: string): number => rows.filter((row) => row.kind === wanted).length;
  const [added, removed] = [total("add"), total("remove")];
  return [added > 0 && theme.good(`+${added}`), removed > 0 && theme.bad(`-${removed}`)].filter(Boolean).join(" ");
}

function foldedDiff({ path, kind }: FileUpdateChange, rows: DiffLine[], renderContext: RenderContext): string[] {
  const limit = SHOWN_LINES[kind.type];
  const shown = (rows.length > limit + 1 ? rows.slice(0, limit) : rows).map((row) =>
    row.text.length > SHOWN_CHARACTERS ? { ...row, text: `${row.text.slice(0, SHOWN_CHARACTERS)}…` } : row,
  );
  const hidden = rows.length - shown.length;
  return [...drawDiff(shown, path, renderContext), ...(hidden > 0 ? [`  ${foldNote(hidden, renderContext)}`] : [])];
}

/** `lead` goes before the heading. */
export function changeLines(
  change: FileUpdateChange,
  renderContext: RenderContext,
  whole: boolean,
  verbs = CHANGE_VERBS,
  lead = "",
): string[] {
  const { theme, cwd, width } = renderContext;
  const { path, kind } = change;
  const rows = diffLines(change);
  const target = kind.type === "update" && kind.move_path ? ` → ${shortPath(kind.move_path, cwd)}` : "";
  const verb = target && verbs === CHANGE_VERBS ? "Renamed" : verbs[kind.type];
  const name = `${theme.bold(verb)} ${shortPath(path, cwd)}${target}`;
  const note =
    rows.length > 0 ? changeCounts(change, renderContext, rows) : theme.dim(target ? "" : "(no lines to show)");
  const heading = hangWrapped(lead, `${name} ${note}`.trimEnd(), width);
  return [...heading, ...(whole ? drawDiff(rows, path, renderContext) : foldedDiff(change, rows, renderContext))];
}

export function fileChangeCell({ changes, status }: ItemOf<"fileChange">): Cell {
  return (renderContext, whole) => {
    const { theme, cwd, width } = renderContext;
    if (status !== "completed") {
      const verb = theme.bold(status === "declined" ? "Did not change" : "Could not change");
      return wrap(
        `${bullet("bad", renderContext)}${verb} ${changes.map(({ path }) => shortPath(path, cwd)).join(", ")}`,
        width,
      );
    }
    return changes.flatMap((change, index) => [
      ...(index > 0 ? [""] : []),
      ...changeLines(change, renderContext, whole, CHANGE_VERBS, bullet("good", renderContext)),
    ]);
  };
}
