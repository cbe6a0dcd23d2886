import { VERSION } from "@codex/protocol";
import { wrap } from "../../text/layout.ts";
import type { Drawing } from "../../text/theme.ts";

const SIGNS = "/ for commands, @ for files, ! for the shell";

export const welcomeLines: Drawing = ({ theme, width }) => {
  const separator = `codex ${VERSION} · ${SIGNS}`.length <= width ? " · " : "\n";
  return wrap(`${theme.bold("codex")} ${theme.dim(VERSION + separator + SIGNS)}`, width);
};
