// The mouse goes through Core Graphics and the keyboard through System Events, both from JavaScript for Automation.
import * as z from "zod";
import type { DesktopPrograms } from "./locate.ts";
import type { Button, RunProgram, Screen } from "./screen.ts";

/** Values of CGMouseButton and CGEventType. */
const BUTTONS: Record<Button, { button: number; down: number; up: number; dragged: number }> = {
  left: { button: 0, down: 1, up: 2, dragged: 6 },
  right: { button: 1, down: 3, up: 4, dragged: 7 },
  middle: { button: 2, down: 25, up: 26, dragged: 27 },
};
const MOUSE_MOVED = 5;
const MODIFIERS = { ctrl: "control down", alt: "option down", shift: "shift down", super: "command down" };
const WHEEL = { up: [1, 0], down: [-1, 0], left: [0, 1], right: [0, -1] } as const;

const PRELUDE = `
ObjC.import("Cocoa");
const CLICK_STATE = 1;
const pointer = () => $.CGEventGetLocation($.CGEventCreate(null));
const keyboard = () => Application("System Events");
function mouse(type, at, button, clicks) {
  const event = $.CGEventCreateMouseEvent(null, type, at, button);
  $.CGEventSetIntegerValueField(event, CLICK_STATE, clicks);
  $.CGEventPost(0, event);
  delay(0.03);
}`;

export function macScreen({ input, screenshotProgram }: DesktopPrograms, run: RunProgram): Screen {
  /** `code` gets `data` as `it`, in JSON, so that no text can become code. */
  const script = (code: string, data: object = {}): Promise<string> =>
    run([
      input,
      "-l",
      "JavaScript",
      "-e",
      `${PRELUDE}\nfunction run([json]) { const it = JSON.parse(json); ${code} }`,
      JSON.stringify(data),
    ]);
  const pair = async (code: string): Promise<[number, number]> =>
    z.tuple([z.number(), z.number()]).parse(JSON.parse(await script(code)));
  return {
    async size() {
      const [width, height] = await pair(
        "const { size } = $.NSScreen.screens.objectAtIndex(0).frame; return JSON.stringify([size.width, size.height]);",
      );
      return { width, height };
    },
    async pointer() {
      const [x, y] = await pair("const { x, y } = pointer(); return JSON.stringify([x, y]);");
      return { x, y };
    },
    capture: (file) => run([screenshotProgram, "-x", "-m", "-t", "png", file]),
    move: (to) => script(`mouse(${MOUSE_MOVED}, it, 0, 0);`, to),
    click: (button, count) =>
      script(
        "for (let n = 1; n <= it.count; n++) for (const type of [it.down, it.up]) mouse(type, pointer(), it.button, n);",
        { ...BUTTONS[button], count },
      ),
    drag: (from, to, button) =>
      script(
        "mouse(it.down, it.from, it.button, 1); mouse(it.dragged, it.to, it.button, 1); mouse(it.up, it.to, it.button, 1);",
        { ...BUTTONS[button], from, to },
      ),
    scroll(direction, notches) {
      const [up, left] = WHEEL[direction].map((sign) => sign * notches);
      return script("$.CGEventPost(0, $.CGEventCreateScrollWheelEvent2(null, 1, 2, it.up, it.left, 0));", { up, left });
    },
    type: (text) => script("keyboard().keystroke(it.text);", { text }),
    press({ modifiers, key }) {
      const using = modifiers.map((modifier) => MODIFIERS[modifier]);
      return typeof key === "string"
        ? script("keyboard().keystroke(it.key, { using: it.using });", { key, using })
        : script("keyboard().keyCode(it.code, { using: it.using });", { code: key.macCode, using });
    },
  };
}
