import type { Editor } from "./editor.ts";
import { isSpace, left, lineEnd, lineStart, type Motion, right, skipRight } from "./motions.ts";
import { firstNonBlank, runEnd, runStart, vimMotion } from "./vim-motions.ts";

const MAX_COUNT = 1000;
const SHORTHANDS: Record<string, string> = { x: "dl", X: "dh", D: "d$", C: "c$", s: "cl", S: "cc", Y: "yy" };
const INSERTS: Record<string, Motion> = {
  i: (_, at) => at,
  a: (text, at) => Math.min(lineEnd(text, at), right(text, at)),
  I: firstNonBlank,
  A: lineEnd,
};
const COMMAND = /^([1-9]\d*)?([dcy])?([1-9]\d*)?(.*)$/su;

type Range = [start: number, end: number, lines?: "lines"];

/** Vim's normal mode over an editor: counts, motions, the operators d, c and y, and the word objects. */
export class Vim {
  mode: "insert" | "normal" = "insert";
  readonly #editor: Editor;
  #keys = "";

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** False if there was nothing to leave or cancel. */
  escape(): boolean {
    const hadEffect = this.mode === "insert" || this.#keys !== "";
    if (this.mode === "insert") this.#moveBy("h", 1);
    this.mode = "normal";
    this.#keys = "";
    return hadEffect;
  }

  press(character: string): void {
    this.#keys += character;
    const [, first = "1", operator, second = "1", rest = ""] = COMMAND.exec(this.#keys) ?? [];
    const needsMoreKeys = /^[gfFtTr]?$/.test(rest) || (operator && /^[ia]$/.test(rest));
    if (needsMoreKeys) return;
    this.#keys = "";
    const count = Math.min(Number(first) * Number(second), MAX_COUNT);
    const shorthand = operator ? undefined : SHORTHANDS[rest];
    if (shorthand) this.#operate(shorthand.slice(0, 1), shorthand.slice(1), count);
    else if (operator) this.#operate(operator, rest, count);
    else this.#command(rest, count);
    this.#keepOnCharacter();
  }

  #command(keys: string, count: number): void {
    const editor = this.#editor;
    const insertAt = INSERTS[keys];
    if (insertAt) {
      this.mode = "insert";
      editor.cursor = insertAt(editor.text, editor.cursor);
    } else if (keys === "o" || keys === "O") this.#openLine(keys === "o", "", "insert");
    else if (keys === "p" || keys === "P") this.#put(keys === "p");
    else if (keys === "u") editor.perform("undo");
    else if (keys.startsWith("r")) this.#replaceCharacter(keys.slice(1));
    else this.#moveBy(keys, count);
  }

  #target(move: Motion, count: number): number {
    let at = this.#editor.cursor;
    for (let step = 0; step < count; step++) at = move(this.#editor.text, at);
    return at;
  }

  #moveBy(keys: string, count: number): void {
    const motion = vimMotion(keys);
    if (motion) this.#editor.cursor = this.#target(motion.move, count);
  }

  #range(operator: string, keys: string, count: number): Range | null {
    const { text, cursor } = this.#editor;
    const wholeLines = (to: number): Range => [
      lineStart(text, Math.min(cursor, to)),
      lineEnd(text, Math.max(cursor, to)),
      "lines",
    ];
    if (keys === operator)
      return wholeLines(this.#target((_, at) => Math.min(text.length, lineEnd(text, at) + 1), count - 1));
    if (keys === "iw") return [runStart(text, cursor), runEnd(text, cursor)];
    if (keys === "aw") return [runStart(text, cursor), skipRight(text, runEnd(text, cursor), (each) => each === " ")];
    // `cw` leaves the space after the word, and `dw` the end of the line.
    if (keys === "w" && operator === "c")
      return [cursor, this.#target((_, at) => runEnd(text, at === cursor ? at : skipRight(text, at, isSpace)), count)];
    const motion = vimMotion(keys);
    if (!motion) return null;
    const to = this.#target(motion.move, count);
    if (motion.span === "lines") return wholeLines(to);
    if (keys === "w" && count === 1) return [cursor, Math.min(to, lineEnd(text, cursor))];
    if (to <= cursor) return [to, cursor];
    return [cursor, motion.span === "inclusive" ? right(text, to) : to];
  }

  #operate(operator: string, keys: string, count: number): void {
    const editor = this.#editor;
    const range = this.#range(operator, keys, count);
    if (!range) return;
    const [start, end, lines] = range;
    if (start < end || lines) editor.register = editor.text.slice(start, end) + (lines ? "\n" : "");
    editor.cursor = start;
    if (operator === "y") return;
    const takesBreak = lines && operator === "d";
    if (takesBreak && end === editor.text.length) editor.cursor = Math.max(0, start - 1);
    const deleted = editor.deleteTo(takesBreak ? Math.min(end + 1, editor.text.length) : end);
    // A label goes whole, so that it can be put back.
    if (!lines && deleted !== "") editor.register = deleted;
    if (takesBreak) editor.cursor = firstNonBlank(editor.text, editor.cursor);
    if (operator === "c") this.mode = "insert";
  }

  #openLine(below: boolean, content: string, mode: Vim["mode"]): void {
    const editor = this.#editor;
    const at = (below ? lineEnd : lineStart)(editor.text, editor.cursor);
    editor.replace(at, at, below ? `\n${content}` : `${content}\n`);
    editor.cursor = below ? at + 1 : at;
    this.mode = mode;
  }

  #put(after: boolean): void {
    const editor = this.#editor;
    const { register, text, cursor } = editor;
    if (register.endsWith("\n")) return this.#openLine(after, register.slice(0, -1), "normal");
    const at = after ? Math.min(lineEnd(text, cursor), right(text, cursor)) : cursor;
    editor.replace(at, at, register);
    if (register) this.#moveBy("h", 1);
  }

  #replaceCharacter(character: string): void {
    const editor = this.#editor;
    const { text, cursor } = editor;
    if (cursor === lineEnd(text, cursor)) return;
    editor.replace(cursor, right(text, cursor), character);
    editor.cursor = cursor;
  }

  #keepOnCharacter(): void {
    const { text, cursor } = this.#editor;
    const isPastEnd = cursor === lineEnd(text, cursor) && cursor > lineStart(text, cursor);
    if (this.mode === "normal" && isPastEnd) this.#editor.cursor = left(text, cursor);
  }
}
