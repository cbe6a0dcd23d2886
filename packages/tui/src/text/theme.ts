import { blend, colorCode, isLight, type Rgb, rgb, type TerminalColors } from "./color.ts";

export type Paint = (text: string) => string;

export const THEME_NAMES = ["terminal", "dark", "light", "none"] as const;
export type ThemeName = (typeof THEME_NAMES)[number];

type Hue = "blue" | "green" | "red" | "amber" | "purple";
export type TextRole =
  | "accent"
  | "good"
  | "bad"
  | "warning"
  | "code"
  | "keyword"
  | "string"
  | "number"
  | "border"
  | keyof typeof WEIGHTS;

/** Backgrounds. Each is null where the terminal has too few colours for it. */
interface Tints {
  band: Paint | null;
  codeBlock: Paint | null;
  added: Paint | null;
  removed: Paint | null;
}

export type Theme = Record<TextRole | "selection" | "addedWord" | "removedWord", Paint> & {
  tints: Tints;
  /** The colours of text on a tint, where they differ. */
  onTint?: Theme;
};

/** Styles nest: where an inner one ends, the outer one starts again. Each line is closed on its own. */
function sgr(open: string, close: string): Paint {
  const [start, end] = [`\u001b[${open}m`, `\u001b[${close}m`];
  return (text) =>
    text === "" ? "" : start + text.replaceAll(end, end + start).replaceAll("\n", `${end}\n${start}`) + end;
}

export const unpainted: Paint = (text) => text;

const WEIGHTS = {
  dim: sgr("2", "22"),
  bold: sgr("1", "22"),
  italic: sgr("3", "23"),
  underline: sgr("4", "24"),
  strike: sgr("9", "29"),
  inverse: sgr("7", "27"),
};

/** `unknown` has middle tones, which can be read on black and on white. */
const HUES: Record<"dark" | "light" | "unknown", Record<Hue, number>> = {
  dark: { blue: 0x79b8ff, green: 0x8ccf8c, red: 0xff8585, amber: 0xe5b567, purple: 0xcda1f7 },
  light: { blue: 0x0b5cc4, green: 0x17753a, red: 0xc4202f, amber: 0x955f00, purple: 0x7b3fc4 },
  unknown: { blue: 0x3f8fe8, green: 0x35a352, red: 0xe85c55, amber: 0xbd860f, purple: 0xa575ee },
};
/** Yellow is left out, since it fails on white. */
const BASIC_HUES: Record<Hue, number> = { blue: 36, green: 32, red: 31, amber: 35, purple: 35 };
const USUAL_BACKGROUNDS = { dark: rgb(0x181a1f), light: rgb(0xffffff) };
const DIFF_COLORS = { added: rgb(0x2ea043), removed: rgb(0xf04a45) };
/** For a row and for its changed words. Blending gives only greys among 256 colours. */
const INDEXED_DIFF_TINTS = {
  dark: { added: [22, 28], removed: [52, 88] },
  light: { added: [194, 157], removed: [224, 217] },
} as const;

/** A theme of text colours alone. */
function untinted(paint: (hue: Hue) => Paint): Theme {
  const [accent, good, warning] = [paint("blue"), paint("green"), paint("amber")];
  return {
    ...WEIGHTS,
    accent,
    good,
    warning,
    bad: paint("red"),
    code: accent,
    keyword: paint("purple"),
    string: good,
    number: warning,
    border: WEIGHTS.dim,
    selection: WEIGHTS.inverse,
    addedWord: WEIGHTS.inverse,
    removedWord: WEIGHTS.inverse,
    tints: { band: null, codeBlock: null, added: null, removed: null },
  };
}

export const NO_COLOR_THEME = untinted(() => unpainted);

/** With no known background the tints are dark, and bring their own text colour so that they can be read on any. */
function tinted(depth: number, known: Rgb | null): Theme {
  const background = known ?? USUAL_BACKGROUNDS.dark;
  const shade = isLight(background) ? "light" : "dark";
  const hues = HUES[known ? shade : "unknown"];
  const foreground = (color: Rgb, isGrey = false): Paint => sgr(`38;${colorCode(color, depth, isGrey)}`, "39");
  const ink = known ? unpainted : foreground(rgb(0xdcdfe4), true);
  const tint = (code: string): Paint => {
    const paint = sgr(`48;${code}`, "49");
    return (text) => ink(paint(text));
  };
  const grey = (share: number): Rgb =>
    shade === "light" ? blend(background, rgb(0), share * 0.75) : blend(background, rgb(0xffffff), share);
  const diffCode = (kind: "added" | "removed", strength: 0 | 1): string =>
    depth >= 24
      ? colorCode(blend(background, DIFF_COLORS[kind], strength === 0 ? 0.15 : 0.4), depth)
      : `5;${INDEXED_DIFF_TINTS[shade][kind][strength]}`;
  return {
    ...untinted((hue) => foreground(rgb(hues[hue]))),
    onTint: known ? undefined : tinted(depth, background),
    border: known ? foreground(grey(0.3), true) : WEIGHTS.dim,
    selection: tint(colorCode(blend(background, rgb(hues.blue), shade === "light" ? 0.16 : 0.24), depth, true)),
    addedWord: sgr(`48;${diffCode("added", 1)}`, "49"),
    removedWord: sgr(`48;${diffCode("removed", 1)}`, "49"),
    tints: {
      band: tint(colorCode(grey(0.1), depth, true)),
      codeBlock: known && tint(colorCode(grey(0.05), depth, true)),
      added: tint(diffCode("added", 0)),
      removed: tint(diffCode("removed", 0)),
    },
  };
}

/** `terminal` follows the terminal's background. `dark` and `light` overrule a background that is unknown or the opposite. */
export function makeTheme(name: ThemeName, { depth, background }: TerminalColors): Theme {
  if (name === "none") return NO_COLOR_THEME;
  if (depth < 8) return untinted((hue) => sgr(String(BASIC_HUES[hue]), "39"));
  const agrees = name === "terminal" || (background !== null && isLight(background) === (name === "light"));
  return tinted(depth, agrees ? background : USUAL_BACKGROUNDS[name]);
}

/** What a cell needs to draw itself. */
export interface RenderContext {
  theme: Theme;
  width: number;
  /** Paths are shown relative to this. */
  cwd: string;
  /** For screen readers: words in place of symbols. */
  plain: boolean;
}

/** Lines that can be drawn again at another width. */
export type Drawing = (renderContext: RenderContext) => string[];
