import type { Team, TeamTask } from "@codex/protocol";
import { oneLine, padEnd } from "../../text/layout.ts";
import { bullet, type Cell, fold } from "../cell.ts";

const TONES: Record<TeamTask["status"], "dim" | "accent" | "good" | "bad"> = {
  pending: "dim",
  working: "accent",
  reviewing: "accent",
  merging: "accent",
  done: "good",
  failed: "bad",
  blocked: "bad",
  cancelled: "dim",
  undone: "dim",
};

export function teamCell({ tasks }: Team): Cell {
  return (renderContext) => {
    const { theme, width } = renderContext;
    const rows = tasks.map(
      ({ title, status, round }) =>
        `  ${theme[TONES[status]](padEnd(status, 10))}${oneLine(round > 1 ? `${title} (round ${round})` : title, width - 12)}`,
    );
    return [
      bullet("running", renderContext) +
        theme.bold(tasks.length === 0 ? "Planning" : "Team") +
        theme.dim(" · /team manages tasks, /agents opens them"),
      ...fold(rows, 10, 0, renderContext),
    ];
  };
}
