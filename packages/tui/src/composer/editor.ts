import type { Action } from "../keymap.ts";
import { left, lineEnd, lineStart, type Motion, pieceLeft, right, wordLeft, wordRight } from "./motions.ts";

interface Snapshot {
  text: string;
  cursor: number;
}

const MAX_UNDO_STEPS = 200;

const MOVES: Partial<Record<Action, Motion>> = {
  move_left: left,
  move_right: right,
  move_word_left: wordLeft,
  move_word_right: wordRight,
  move_line_start: lineStart,
  move_line_end: lineEnd,
};

/** At the edge of a line, the kills take the line break. */
const KILLS: Partial<Record<Action, Motion>> = {
  delete_backward_word: pieceLeft,
  delete_forward_word: wordRight,
  kill_line_start: (text, at) => (lineStart(text, at) === at ? left(text, at) : lineStart(text, at)),
  kill_line_end: (text, at) => (lineEnd(text, at) === at ? right(text, at) : lineEnd(text, at)),
};

/** A text with a cursor, readline's editing, and undo. */
export class Editor {
  text = "";
  /** What was last killed or yanked. */
  register = "";
  /** Labels that stand for something else. The cursor steps over one, and replacing a part of it replaces it all. */
  readonly atoms = new Set<string>();
  #cursor = 0;
  #undo: Snapshot[] = [];
  #redo: Snapshot[] = [];
  /** Where the word that is being typed ends. Typing on from there is the same step for undo. */
  #typingAt: number | null = null;

  get cursor(): number {
    return this.#cursor;
  }

  set cursor(to: number) {
    const [start, end] = this.#withWholeAtoms(to, to);
    this.#cursor = to < this.#cursor ? start : end;
  }

  insert(text: string): void {
    const continuesWord = this.#typingAt === this.cursor && text.length <= 2 && !/\s/.test(text);
    this.replace(this.cursor, this.cursor, text, continuesWord);
    this.#typingAt = /\s$/.test(text) ? null : this.cursor;
  }

  replace(from: number, to: number, text: string, joinsLastStep = false): void {
    const [start, end] = this.#withWholeAtoms(from, to);
    if (start === end && text === "") return;
    if (!joinsLastStep) this.#undo = [...this.#undo.slice(-MAX_UNDO_STEPS), this.#snapshot()];
    this.#redo = [];
    this.#typingAt = null;
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
    this.cursor = start + text.length;
  }

  set(text: string): void {
    this.replace(0, this.text.length, text);
  }

  /** Deletes between the cursor and `to`, and returns what was there. */
  deleteTo(to: number): string {
    const [start, end] = this.#withWholeAtoms(Math.min(this.cursor, to), Math.max(this.cursor, to));
    const deleted = this.text.slice(start, end);
    this.replace(start, end, "");
    return deleted;
  }

  /** False if the action is not one of editing. */
  perform(action: Action | undefined): boolean {
    if (!action) return false;
    const [move, kill] = [MOVES[action], KILLS[action]];
    if (move) this.cursor = move(this.text, this.cursor);
    else if (kill) this.register = this.deleteTo(kill(this.text, this.cursor)) || this.register;
    else if (action === "delete_backward") this.deleteTo(left(this.text, this.cursor));
    else if (action === "delete_forward") this.deleteTo(right(this.text, this.cursor));
    else if (action === "yank") this.replace(this.cursor, this.cursor, this.register);
    else if (action === "undo") this.#step(this.#undo, this.#redo);
    else if (action === "redo") this.#step(this.#redo, this.#undo);
    else return false;
    return true;
  }

  #withWholeAtoms(start: number, end: number): [start: number, end: number] {
    return [this.#atomAround(start)?.start ?? start, this.#atomAround(end)?.end ?? end];
  }

  #atomAround(at: number): { start: number; end: number } | null {
    for (const atom of this.atoms) {
      const start = this.text.lastIndexOf(atom, at);
      if (start >= 0 && start < at && at < start + atom.length) return { start, end: start + atom.length };
    }
    return null;
  }

  #snapshot(): Snapshot {
    return { text: this.text, cursor: this.cursor };
  }

  #step(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push(this.#snapshot());
    Object.assign(this, snapshot);
    this.#typingAt = null;
  }
}
