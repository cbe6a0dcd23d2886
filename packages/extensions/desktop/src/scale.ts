// Between the screen and the smaller picture of it that the model sees.
import type { Point, Size } from "./screen.ts";

const MAX_VIEW = { width: 1280, height: 800 };
const CHANNELS = 4;

export function viewOf({ width, height }: Size): Size {
  const factor = Math.min(1, MAX_VIEW.width / width, MAX_VIEW.height / height);
  return { width: Math.max(1, Math.round(width * factor)), height: Math.max(1, Math.round(height * factor)) };
}

/** The pixel of `to` that lies under the middle of a pixel of `from`. */
export function mapPoint({ x, y }: Point, from: Size, to: Size): Point {
  const along = (at: number, length: number, newLength: number): number =>
    Math.floor(((Math.floor(at) + 0.5) * newLength) / length);
  return { x: along(x, from.width, to.width), y: along(y, from.height, to.height) };
}

/** The pixels along one side that the new pixel `index` covers. */
function span(index: number, length: number, newLength: number): [start: number, end: number] {
  const start = Math.floor((index * length) / newLength);
  return [start, Math.max(start + 1, Math.floor(((index + 1) * length) / newLength))];
}

/** Takes and gives RGBA. Each new pixel is the mean of those that it covers, so that thin lines stay. */
export function resize(pixels: Buffer, from: Size, to: Size): Buffer {
  const resized = Buffer.alloc(to.width * to.height * CHANNELS, 255);
  for (let y = 0; y < to.height; y++) {
    const [top, bottom] = span(y, from.height, to.height);
    for (let x = 0; x < to.width; x++) {
      const [left, right] = span(x, from.width, to.width);
      for (let channel = 0; channel < CHANNELS - 1; channel++) {
        let sum = 0;
        for (let row = top; row < bottom; row++) {
          for (let column = left; column < right; column++)
            sum += pixels[(row * from.width + column) * CHANNELS + channel] ?? 0;
        }
        resized[(y * to.width + x) * CHANNELS + channel] = Math.round(sum / ((bottom - top) * (right - left)));
      }
    }
  }
  return resized;
}
