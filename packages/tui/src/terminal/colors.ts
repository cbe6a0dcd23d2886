import { rgb, type TerminalColors } from "../text/color.ts";

/** SSH passes `TERM` on, but not `COLORTERM`. */
const TRUE_COLOR_TERMINALS = /kitty|ghostty|alacritty|wezterm|foot|direct/;

function colorDepth({ TERM = "", TERM_PROGRAM, COLORTERM = "", TMUX }: NodeJS.ProcessEnv): number {
  if (/^(truecolor|24bit)$/.test(COLORTERM) || TRUE_COLOR_TERMINALS.test(TERM)) return 24;
  // Node's answer for tmux differs between its versions, and for `CI` is meant for a log.
  return TMUX ? 8 : process.stdout.getColorDepth({ TERM, TERM_PROGRAM });
}

/** Some terminals name their background in `COLORFGBG`, as a number of the basic palette. */
export function colorsOfEnvironment(): TerminalColors {
  const number = /;(\d+)$/.exec(process.env.COLORFGBG ?? "")?.[1];
  const background = number === undefined ? null : rgb(number === "7" || number === "15" ? 0xffffff : 0x101010);
  return { depth: colorDepth(process.env), background };
}
