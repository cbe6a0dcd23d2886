import { plainText } from "@codex/ui-model/terminal";
import { textFileIn, type UserInput } from "@codex/protocol";
import { fill, hangWrapped, shortPath } from "../../text/layout.ts";
import { type Cell, fold } from "../cell.ts";

function partText(part: UserInput, cwd: string): string {
  const file = textFileIn(part);
  if (file) return `[file ${file.name}]`;
  if (part.type === "text") return part.text;
  if (part.type === "localImage") return `[image ${shortPath(part.path, cwd)}]`;
  return part.type === "image" ? "[image]" : `[${part.type} ${part.name}]`;
}

export function userMessageCell(content: UserInput[]): Cell {
  return (renderContext, whole) => {
    const { theme, width, plain, cwd } = renderContext;
    const lines = plainText(content.map((part) => partText(part, cwd)).join("\n"))
      .trimEnd()
      .replaceAll("\t", "    ")
      .split("\n");
    const shown = whole
      ? lines
      : fold(lines, 12, 4, renderContext).map((line) => (line.length > 2000 ? `${line.slice(0, 2000)}…` : line));
    if (plain) return hangWrapped("You: ", shown.join("\n"), width);
    const rows = hangWrapped(theme.bold(theme.accent("› ")), theme.bold(shown.join("\n")), width - 1);
    return rows.map((row) => fill(row, width, theme.tints.band));
  };
}
