// Colours as red, green and blue from 0 to 255, and how a terminal is told them.

export type Rgb = readonly [red: number, green: number, blue: number];

/** What a terminal can show, and what it has said of itself. */
export interface TerminalColors {
  /** Bits for a colour: 1, 4, 8 or 24. */
  depth: number;
  background: Rgb | null;
}

export function rgb(hex: number): Rgb {
  return [hex >> 16, (hex >> 8) & 255, hex & 255];
}

/** `share` of the way from `from` to `to`. */
export function blend(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: 0 | 1 | 2): number => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

function brightness([red, green, blue]: Rgb): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

export function isLight(color: Rgb): boolean {
  return brightness(color) > 128;
}

/** The 256-colour palette has a cube of 6 × 6 × 6 colours and 24 greys. Only the greys are fine enough for a tint. */
function paletteIndex(color: Rgb, isGrey: boolean): number {
  if (isGrey) return 232 + Math.min(23, Math.max(0, Math.round((brightness(color) - 8) / 10)));
  const level = (value: number): number => (value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40)));
  return 16 + 36 * level(color[0]) + 6 * level(color[1]) + level(color[2]);
}

/** The parameters that follow SGR's 38 or 48. */
export function colorCode(color: Rgb, depth: number, isGrey = false): string {
  return depth >= 24 ? `2;${color.join(";")}` : `5;${paletteIndex(color, isGrey)}`;
}
