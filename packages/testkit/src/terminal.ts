// The built program in a pseudo-terminal, with a terminal emulator for a screen.
import { spawn } from "@lydell/node-pty";
import unicode11 from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";
import { onTestFinished } from "vitest";
import { CODEX_BIN } from "./program.ts";
import type { TestProject } from "./project.ts";
import { until } from "./until.ts";

export const KEY = {
  enter: "\r",
  tab: "\t",
  shiftTab: "\u001b[Z",
  // As the keyboard protocol sends it, so that the next key cannot be taken for part of a sequence.
  escape: "\u001b[27u",
  up: "\u001b[A",
  down: "\u001b[B",
  backspace: "\u007f",
  ctrl: (letter: string): string => String.fromCharCode(letter.toUpperCase().charCodeAt(0) - 64),
};

export interface TerminalOptions {
  columns?: number;
  rows?: number;
  env?: NodeJS.ProcessEnv;
  /** Runs in place of the program, such as a shell that starts it. */
  command?: string[];
  /** The answer to a question about the background, such as `ffff/ffff/ffff`. By default there is none. */
  background?: string;
}

export class TestTerminal {
  readonly emulator: xterm.Terminal;
  readonly process: ReturnType<typeof spawn>;
  /** Every byte that the program wrote. */
  output = "";
  exitCode: number | null = null;

  /** The test fails if the program ever clears the scrollback. */
  constructor(
    project: TestProject,
    args: string[],
    { columns = 80, rows = 24, env, command, background }: TerminalOptions = {},
  ) {
    const [program = "", ...words] = command ?? [process.execPath, CODEX_BIN, ...args];
    this.emulator = new xterm.Terminal({
      cols: columns,
      rows,
      scrollback: 50_000,
      allowProposedApi: true,
    });
    this.emulator.loadAddon(new unicode11.Unicode11Addon());
    this.emulator.unicode.activeVersion = "11";
    this.process = spawn(program, words, {
      name: "xterm-256color",
      cols: columns,
      rows,
      cwd: project.cwd,
      env: { ...project.env, ...env },
    });
    this.process.onData((data) => {
      this.output += data;
      this.emulator.write(data);
    });
    const answer = (data: string): true => {
      if (this.exitCode === null) this.process.write(data);
      return true;
    };
    this.emulator.onData(answer);
    if (background) this.emulator.parser.registerOscHandler(11, () => answer(`\u001b]11;rgb:${background}\u001b\\`));
    this.process.onExit(({ exitCode }) => this.emulator.write("", () => (this.exitCode = exitCode)));
    onTestFinished(async () => {
      if (this.exitCode === null) this.process.kill("SIGHUP");
      await this.exited();
      if (this.output.includes("\u001b[3J")) throw new Error("The scrollback was cleared.");
    });
  }

  get screen(): string {
    return this.#text(this.emulator.buffer.active.baseY, false);
  }

  /** The scrollback and the screen, with lines that the terminal wrapped joined again. */
  get history(): string {
    return this.#text(0, true);
  }

  /** The row that the cursor is in, up to the cursor, without the frame of its panel. */
  get beforeCursor(): string {
    const { baseY, cursorX, cursorY } = this.emulator.buffer.active;
    const row = this.emulator.buffer.active.getLine(baseY + cursorY)?.translateToString(false, 0, cursorX);
    return row?.replace(/^│ /, "") ?? "";
  }

  /** The cell where `text` begins in the last row that has it, or the one at `column` of that row. */
  cellAt(text: string, column?: number): xterm.IBufferCell {
    const buffer = this.emulator.buffer.active;
    for (let row = buffer.length - 1; row >= 0; row--) {
      const start = buffer.getLine(row)?.translateToString().indexOf(text) ?? -1;
      const cell = start >= 0 && buffer.getLine(row)?.getCell(column ?? start);
      if (cell) return cell;
    }
    throw new Error(`"${text}" is not on this screen:\n${this.screen}`);
  }

  press(...keys: string[]): void {
    this.process.write(keys.join(""));
  }

  paste(text: string): void {
    this.press("\u001b[200~", text.replaceAll("\n", "\r"), "\u001b[201~");
  }

  /** Types a line, waits to see it, and presses Enter. */
  async submit(text: string, key = KEY.enter): Promise<void> {
    this.press(text);
    await this.#until(() => this.beforeCursor.endsWith(text.slice(-10)), `"${text}" before the cursor`);
    this.press(key);
  }

  resize(columns: number, rows = this.emulator.rows): void {
    this.emulator.resize(columns, rows);
    this.process.resize(columns, rows);
  }

  shows(expected: string | RegExp): Promise<void> {
    const isShown = (): boolean =>
      typeof expected === "string" ? this.screen.includes(expected) : expected.test(this.screen);
    return this.#until(isShown, String(expected));
  }

  /** Waits for `expected` in the history, with no turn running and the composer on screen. */
  settles(expected: string): Promise<void> {
    const isIdle = (): boolean => !this.screen.includes("interrupts") && /^[›>] /.test(this.beforeCursor);
    return this.#until(() => this.history.includes(expected) && isIdle(), `"${expected}" and an idle chat`);
  }

  async exited(): Promise<number | null> {
    await this.#until(() => this.exitCode !== null, "the program to end");
    return this.exitCode;
  }

  async #until(check: () => boolean, what: string): Promise<void> {
    const isFrameWhole = (): boolean => !this.emulator.modes.synchronizedOutputMode;
    await until(() => isFrameWhole() && check(), what).catch(() => {
      throw new Error(`Timed out waiting for ${what}, on this screen:\n${this.screen}`);
    });
  }

  #text(firstRow: number, joinsWrapped: boolean): string {
    const buffer = this.emulator.buffer.active;
    let text = "";
    for (let row = firstRow; row < buffer.length; row++) {
      const continues = joinsWrapped && buffer.getLine(row + 1)?.isWrapped;
      const line = buffer.getLine(row)?.translateToString(true) ?? "";
      text += continues ? line : `${line.trimEnd()}\n`;
    }
    return text.trimEnd();
  }
}
