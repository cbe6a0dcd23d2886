export type Paint = (text: string) => string;

export const THEME_NAMES = ["terminal", "dark", "light", "none"] as const;
export type ThemeName = (typeof THEME_NAMES)[number];

type Role = "accent" | "good" | "bad" | "warning" | "code" | "keyword" | "string" | "number" | "added" | "removed";
export type Theme = Record<Role | "dim" | "bold" | "italic" | "underline" | "strike", Paint>;

/** Styles nest: where an inner one ends, the outer one starts again. Each line is closed on its own. */
function sgr(open: string, close: string): Paint {
  const [start, end] = [`\u001b[${open}m`, `\u001b[${close}m`];
  return (text) =>
    text === "" ? "" : start + text.replaceAll(end, end + start).replaceAll("\n", `${end}\n${start}`) + end;
}

const unpainted: Paint = (text) => text;
const basic = (code: number): Paint => sgr(String(code), "39");
const indexed = (code: number): Paint => sgr(`38;5;${code}`, "39");
const shaded = (code: number): Paint => sgr(`48;5;${code}`, "49");

const WEIGHTS = {
  dim: sgr("2", "22"),
  bold: sgr("1", "22"),
  italic: sgr("3", "23"),
  underline: sgr("4", "24"),
  strike: sgr("9", "29"),
};

function palette([accent, good, bad, warning, keyword, number]: Paint[], added = good, removed = bad): Theme {
  const roles = { accent, good, bad, warning, code: accent, keyword, string: good, number, added, removed };
  const painted = Object.entries(roles).map(([role, paint]) => [role, paint ?? unpainted]);
  return { ...WEIGHTS, ...(Object.fromEntries(painted) as Record<Role, Paint>) };
}

/** `terminal` uses the terminal's own palette, so it suits both light and dark. Yellow is left out: it fails on white. */
export const THEMES: Record<ThemeName, Theme> = {
  terminal: palette([36, 32, 31, 35, 35, 36].map(basic)),
  dark: palette([75, 114, 203, 215, 176, 179].map(indexed), shaded(22), shaded(52)),
  light: palette([25, 28, 160, 130, 90, 94].map(indexed), shaded(194), shaded(224)),
  none: palette([]),
};

/** What a cell needs to draw itself. */
export interface RenderContext {
  theme: Theme;
  width: number;
  /** Paths are shown relative to this. */
  cwd: string;
  /** For screen readers: words in place of symbols. */
  plain: boolean;
}
