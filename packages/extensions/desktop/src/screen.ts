import type { Chord } from "./keys.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Button = "left" | "middle" | "right";
export type Direction = "up" | "down" | "left" | "right";

/** Runs a program to its end and returns what it printed. Throws a `ToolError` if it fails. */
export type RunProgram = (argv: string[], input?: string) => Promise<string>;

/** One system's desktop, in its own coordinates. */
export interface Screen {
  size(): Promise<Size>;
  pointer(): Promise<Point>;
  /** Writes a PNG, which may have more pixels than `size` says. */
  capture(file: string): Promise<unknown>;
  move(to: Point): Promise<unknown>;
  click(button: Button, count: number): Promise<unknown>;
  drag(from: Point, to: Point, button: Button): Promise<unknown>;
  scroll(direction: Direction, notches: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  press(chord: Chord): Promise<unknown>;
}
