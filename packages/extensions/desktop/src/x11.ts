import { basename } from "node:path";
import type { DesktopPrograms } from "./locate.ts";
import type { Point, RunProgram, Screen } from "./screen.ts";

const BUTTONS = { left: "1", middle: "2", right: "3" };
const WHEEL = { up: "4", down: "5", left: "6", right: "7" };
/** Programs do not take a jump for a drag. */
const DRAG_PAUSE = ["sleep", "0.05"];

const moveTo = ({ x, y }: Point): string[] => ["mousemove", String(x), String(y)];
const clicks = (button: string, count: number): string[] => [
  "click",
  "--repeat",
  String(count),
  "--delay",
  "40",
  button,
];

/** Splits text so that each odd piece is one character that a keyboard may lack. */
const BEYOND_ASCII = /([\u00a0-\u{10ffff}])/u;
/** xdotool lends such a character a spare key for half of this time, and a program that looks later sees none. */
const SPARE_KEY_DELAY = ["--delay", "300"];
/** X takes a spare key with one of these for a letter key, which gives the small letter without Shift. */
const LATIN_1_CAPITAL = /[À-ÖØ-Þ]/;
const UNICODE_KEYSYMS = 0x1000000;

/** The keysym of a printable Latin-1 character is its code. */
function keysymOf(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return `0x${(code <= 0xff ? code : UNICODE_KEYSYMS + code).toString(16)}`;
}

export function x11Screen({ input, screenshotProgram }: DesktopPrograms, run: RunProgram): Screen {
  const xdotool = (...words: string[]): Promise<string> => run([input, ...words]);
  const numbers = async (command: string): Promise<number[]> =>
    ((await xdotool(command)).match(/\d+/g) ?? []).map(Number);
  // Through its input, where text cannot be taken for an option. It sends a carriage return as Enter.
  const typeAscii = (text: string): Promise<string> =>
    run([input, "type", "--file", "-"], text.replaceAll(/\r?\n/g, "\r"));
  const typeOnSpareKey = (character: string): Promise<string> =>
    xdotool("key", ...SPARE_KEY_DELAY, `${LATIN_1_CAPITAL.test(character) ? "shift+" : ""}${keysymOf(character)}`);
  return {
    async size() {
      const [width = 0, height = 0] = await numbers("getdisplaygeometry");
      return { width, height };
    },
    async pointer() {
      const [x = 0, y = 0] = await numbers("getmouselocation");
      return { x, y };
    },
    capture: (file) =>
      run([screenshotProgram, ...(basename(screenshotProgram) === "import" ? ["-window", "root"] : []), file]),
    move: (to) => xdotool(...moveTo(to)),
    click: (button, count) => xdotool(...clicks(BUTTONS[button], count)),
    drag(from, to, button) {
      const halfway = { x: Math.round((from.x + to.x) / 2), y: Math.round((from.y + to.y) / 2) };
      const path = [halfway, to].flatMap((point) => [...DRAG_PAUSE, ...moveTo(point)]);
      return xdotool(...moveTo(from), "mousedown", BUTTONS[button], ...path, ...DRAG_PAUSE, "mouseup", BUTTONS[button]);
    },
    scroll: (direction, notches) => xdotool(...clicks(WHEEL[direction], notches)),
    async type(text) {
      for (const [index, piece] of text.split(BEYOND_ASCII).entries()) {
        if (index % 2 === 1) await typeOnSpareKey(piece);
        else if (piece !== "") await typeAscii(piece);
      }
    },
    press: ({ modifiers, key }) =>
      xdotool("key", [...modifiers, typeof key === "string" ? keysymOf(key) : key.keysym].join("+")),
  };
}
