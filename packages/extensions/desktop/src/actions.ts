// What each action does, in the coordinates that the model sees.
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { scratchFolder } from "@codex/config";
import { type ShownResult, ToolError } from "@codex/tools";
import type { DesktopInput } from "./input.ts";
import { parseChord } from "./keys.ts";
import { PNG } from "./png.lazy.ts";
import { mapPoint, resize, viewOf } from "./scale.ts";
import type { Point, Screen, Size } from "./screen.ts";

const SCROLL_NOTCHES = 3;

const sizeText = ({ width, height }: Size): string => `${width}x${height}`;

async function screenshot(screen: Screen, view: Size): Promise<ShownResult> {
  const folder = scratchFolder("screenshot");
  try {
    const file = join(folder, "screen.png");
    await screen.capture(file);
    const whole = PNG.sync.read(await readFile(file));
    const small = new PNG(view);
    small.data = resize(whole.data, whole, view);
    const url = `data:image/png;base64,${PNG.sync.write(small).toString("base64")}`;
    return { text: `A screenshot of ${sizeText(view)} is attached.`, images: [url] };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function useMouse(input: DesktopInput, screen: Screen, size: Size): Promise<unknown> {
  const { action, button = "left", direction = "down", count } = input;
  const view = viewOf(size);
  const onScreen = (x: number | undefined, y: number | undefined): Point | undefined => {
    if (x === undefined || y === undefined) return undefined;
    if (x < view.width && y < view.height) return mapPoint({ x, y }, view, size);
    throw new ToolError(`${x},${y} is off the screen, which is ${sizeText(view)} in a screenshot's pixels.`);
  };
  const at = onScreen(input.x, input.y);
  const end = onScreen(input.to_x, input.to_y);
  if (action === "mouse_drag" && at && end) return screen.drag(at, end, button);
  if (at) await screen.move(at);
  if (action === "mouse_click") return screen.click(button, count ?? 1);
  return action === "scroll" ? screen.scroll(direction, count ?? SCROLL_NOTCHES) : undefined;
}

export async function perform(input: DesktopInput, screen: Screen): Promise<ShownResult> {
  const size = await screen.size();
  const view = viewOf(size);
  switch (input.action) {
    case "screenshot":
      return screenshot(screen, view);
    case "screen_size":
      return { text: `${sizeText(view)} in screenshots and coordinates. The screen itself is ${sizeText(size)}.` };
    case "cursor_position": {
      const { x, y } = mapPoint(await screen.pointer(), size, view);
      return { text: `The pointer is at ${x},${y}.` };
    }
    case "type":
      await screen.type(input.text ?? "");
      break;
    case "key":
      await screen.press(parseChord(input.key ?? ""));
      break;
    default:
      await useMouse(input, screen, size);
  }
  return { text: "Done." };
}
