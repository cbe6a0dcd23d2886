import { ToolError } from "@codex/tools";

export type Modifier = "ctrl" | "alt" | "shift" | "super";

export interface NamedKey {
  keysym: string;
  macCode: number;
}

export interface Chord {
  modifiers: Modifier[];
  /** A string is one character. */
  key: NamedKey | string;
}

const MODIFIERS = new Map<string, Modifier>([
  ["ctrl", "ctrl"],
  ["control", "ctrl"],
  ["alt", "alt"],
  ["option", "alt"],
  ["shift", "shift"],
  ["super", "super"],
  ["cmd", "super"],
  ["command", "super"],
  ["meta", "super"],
  ["win", "super"],
]);

const MAC_FUNCTION_KEYS = [122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111];

/** X11's name, macOS's code, and other names. */
const KEYS: [string, number, ...string[]][] = [
  ["Return", 36, "enter"],
  ["Tab", 48],
  ["space", 49],
  ["BackSpace", 51],
  ["Escape", 53, "esc"],
  ["Delete", 117, "del"],
  ["Insert", 114],
  ["Home", 115],
  ["End", 119],
  ["Page_Up", 116],
  ["Page_Down", 121],
  ["Left", 123, "arrowleft"],
  ["Right", 124, "arrowright"],
  ["Down", 125, "arrowdown"],
  ["Up", 126, "arrowup"],
  ["Super_L", 55, "super", "cmd", "win"],
  ...MAC_FUNCTION_KEYS.map((code, index): [string, number] => [`F${index + 1}`, code]),
];

const plain = (name: string): string => name.toLowerCase().replaceAll(/[\s_]/g, "");

function namedKey(name: string): NamedKey | undefined {
  const row = KEYS.find(([keysym, , ...others]) => [plain(keysym), ...others].includes(plain(name)));
  return row && { keysym: row[0], macCode: row[1] };
}

/** Reads a chord such as `Ctrl+Shift+T` or `ctrl++`. With a modifier, a capital letter does not add Shift. */
export function parseChord(written: string): Chord {
  const parts = written.split(/\+(?!$)/).map((part) => part.trim());
  const last = parts.pop() ?? "";
  const modifiers = parts.flatMap((part) => MODIFIERS.get(plain(part)) ?? []);
  const character = parts.length > 0 ? last.toLowerCase() : last;
  const key = /^[!-~]$/.test(last) ? character : namedKey(last);
  if (key !== undefined && modifiers.length === parts.length) return { modifiers, key };
  const names = KEYS.map(([keysym]) => keysym).join(", ");
  throw new ToolError(
    `${JSON.stringify(written)} is not a key. Give any of ctrl+, alt+, shift+ and super+, then one ASCII character or one of: ${names}. Use type for text.`,
  );
}
