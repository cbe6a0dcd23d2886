import { VERSION } from "@codex/protocol";
import { wrap } from "../../text/layout.ts";
import type { Cell } from "../cell.ts";

export const welcomeCell: Cell = ({ theme, width }) =>
  wrap(`${theme.bold("codex")} ${theme.dim(`${VERSION} · / for commands, @ for files, ! for the shell`)}`, width);
