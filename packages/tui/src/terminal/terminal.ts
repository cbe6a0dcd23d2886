import { writeSync } from "node:fs";
import { suspendProcess } from "@codex/host";
import { clockMs } from "@codex/protocol";
import type { Rgb } from "../text/color.ts";
import { colorsOfEnvironment } from "./colors.ts";
import { ignoreKeyboardSignals, ownProcessGroup } from "./job-control.ts";
import { type InputEvent, KeyDecoder } from "./keys.ts";
import { Painter, type TerminalOutput } from "./painter.ts";
import { reflowOf } from "./reflow.ts";

/** Bracketed paste, focus reports, and the keyboard protocol that tells Shift+Enter from Enter. */
const MODES_ON = "\u001b[?2004h\u001b[?1004h\u001b[>1u";
const MODES_OFF = "\u001b[<u\u001b[?1004l\u001b[?2004l\u001b[0m\u001b[?25h";
/** The terminal keeps a stack of titles. One that has none is left with an empty title, and shows its default. */
const [SAVE_TITLE, RESTORE_TITLE] = ["\u001b[22;0t", "\u001b]0;\u0007\u001b[23;0t"];
const ESCAPE_WAIT_MS = 25;
/** While an answer is due, a lone Escape may be its start on a slow line. */
const ANSWER_ESCAPE_WAIT_MS = 200;
const BACKGROUND_WAIT_MS = 2000;
const CURSOR_WAIT_MS = 500;

export interface TerminalListener {
  input(event: InputEvent): void;
  /** The window has changed its size, or we have it back from another program. */
  redraw(): void;
}

/** The user's terminal while the chat has it. However the process ends, the terminal is left as it was. */
export class Terminal implements TerminalOutput {
  readonly painter = new Painter(this);
  /** Null until the terminal has said. */
  focused: boolean | null = null;
  /** Replaced when the terminal names its background. */
  colors = colorsOfEnvironment();
  reflow = reflowOf(null);
  #backgroundDueUntil = 0;
  /** One for each question about the cursor, oldest first. */
  readonly #cursorWaiters: ((row: number) => void)[] = [];
  readonly #decoder = new KeyDecoder();
  #listener: TerminalListener | null = null;
  #early: InputEvent[] = [];
  #escapeTimer: NodeJS.Timeout | undefined;
  #held = false;
  #title: string | null = null;

  constructor() {
    process.stdin.setEncoding("utf8").on("data", (chunk: string) => this.#read(chunk));
    process.stdin.on("error", () => {});
    process.stdout.on("resize", () => this.#listener?.redraw());
    process.on("exit", () => this.release());
    // Before the error is reported, so that the report is not erased with the live area.
    process.prependListener("uncaughtException", () => this.release());
    process.on("SIGTSTP", () => this.suspend());
    this.#hold();
  }

  get columns(): number {
    return process.stdout.columns || 80;
  }

  get rows(): number {
    return process.stdout.rows || 24;
  }

  get isHeld(): boolean {
    return this.#held;
  }

  /** The listener first gets what was typed before it was there. */
  listen(listener: TerminalListener): void {
    this.#listener = listener;
    for (const event of this.#early.splice(0)) listener.input(event);
  }

  write(data: string): void {
    process.stdout.write(data);
  }

  /** `title` must hold no control character. */
  setTitle(title: string): void {
    if (title === this.#title || !this.#held) return;
    this.write(`${this.#title === null ? SAVE_TITLE : ""}\u001b]0;${title}\u0007`);
    this.#title = title;
  }

  /** Nothing waits for the answer. If one comes, what is on screen is drawn again. */
  askForBackground(): void {
    this.#backgroundDueUntil = clockMs() + BACKGROUND_WAIT_MS;
    this.write("\u001b]11;?\u001b\\");
  }

  /** The terminal is first asked what it is, since that decides where a resize has left the cursor. */
  cursorRow(): Promise<number | null> {
    return new Promise((resolve) => {
      this.#cursorWaiters.push(resolve);
      setTimeout(() => resolve(null), CURSOR_WAIT_MS).unref();
      this.write("\u001b[>c\u001b[6n");
    });
  }

  redraw(): void {
    this.#listener?.redraw();
  }

  /** Hands the terminal to another program for as long as `work` lasts. */
  async lend<T>(work: () => Promise<T>): Promise<T> {
    this.release();
    const restoreSignals = ignoreKeyboardSignals();
    try {
      return await work();
    } finally {
      restoreSignals();
      this.#hold();
      this.#listener?.redraw();
    }
  }

  /** Ctrl+Z stops the whole job, since the shell waits for whatever started us, such as `npx` or a script. */
  suspend(target: "process" | "job" = "process"): void {
    const wasHeld = this.#held;
    this.release();
    const group = target === "job" ? ownProcessGroup() : null;
    suspendProcess(group === null ? process.pid : -group);
    if (wasHeld) this.#hold();
    this.#listener?.redraw();
  }

  release(): void {
    if (!this.#held) return;
    this.#held = false;
    try {
      this.painter.withdraw();
      writeSync(1, (this.#title === null ? "" : RESTORE_TITLE) + MODES_OFF);
      this.#title = null;
      process.stdin.setRawMode(false).pause();
    } catch {
      // The terminal has gone.
    }
  }

  #hold(): void {
    this.#held = true;
    process.stdin.setRawMode(true).resume();
    this.write(MODES_ON);
  }

  #read(chunk: string): void {
    clearTimeout(this.#escapeTimer);
    this.#deliver(this.#decoder.push(chunk));
    const waitMs = clockMs() < this.#backgroundDueUntil ? ANSWER_ESCAPE_WAIT_MS : ESCAPE_WAIT_MS;
    if (this.#decoder.isUndecided) this.#escapeTimer = setTimeout(() => this.#deliver(this.#decoder.flush()), waitMs);
  }

  #setBackground(background: Rgb): void {
    this.#backgroundDueUntil = 0;
    this.colors = { ...this.colors, background };
    this.painter.invalidate();
    this.redraw();
  }

  #deliver(events: InputEvent[]): void {
    for (const event of events) {
      if (event.type === "focus") this.focused = event.focused;
      else if (event.type === "identity") this.reflow = reflowOf(event.parameters);
      else if (event.type === "cursor") this.#cursorWaiters.shift()?.(event.row);
      else if (event.type === "background") this.#setBackground(event.color);
      else if (this.#listener) this.#listener.input(event);
      else this.#early.push(event);
    }
  }
}
