import { VERSION } from "@codex/protocol";
import { wrap } from "../../text/layout.ts";
import type { Drawing } from "../../text/theme.ts";

export const welcomeLines: Drawing = ({ theme, width }) =>
  wrap(`${theme.bold("codex")} ${theme.dim(`${VERSION} · / for commands, @ for files, ! for the shell`)}`, width);
