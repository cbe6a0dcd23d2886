// Bytes from the terminal, as keys, pastes, changes of focus and answers to our questions.
import type { Rgb } from "../text/color.ts";

/** `name` is such as `enter`, `ctrl+a` or `shift+tab`. A key that types something has that as its `text` and its name. */
export interface Key {
  name: string;
  text?: string;
}

export type InputEvent =
  | ({ type: "key" } & Key)
  | { type: "paste"; text: string }
  | { type: "focus"; focused: boolean }
  | { type: "background"; color: Rgb }
  | { type: "cursor"; row: number }
  | { type: "identity"; parameters: string };

const ESC = "\u001b";
const [PASTE_START, PASTE_END] = [`${ESC}[200~`, `${ESC}[201~`];
const SEQUENCE = /^(?:\[([0-?]*)[ -/]*([@-~])|O([@-~]))/;
/* oxlint-disable no-control-regex -- a report ends with a bell, or with Escape and a backslash */
const REPORT = /^\](\d+;[ -~]*)(?:\u0007|\u001b\\)/;
const UNFINISHED_SEQUENCE = /^(?:\[[0-?]*[ -/]*|O|\](?:\d+(?:;[ -~]*\u001b?)?)?|)$/;
/* oxlint-enable no-control-regex */

const CODE_NAMES: Record<number, string> = {
  8: "backspace",
  9: "tab",
  13: "enter",
  27: "escape",
  127: "backspace",
  57414: "enter",
};
const LETTER_NAMES: Record<string, string> = {
  A: "up",
  B: "down",
  C: "right",
  D: "left",
  H: "home",
  F: "end",
  Z: "shift+tab",
};
const TILDE_NAMES: Record<number, string> = {
  1: "home",
  3: "delete",
  4: "end",
  5: "pageup",
  6: "pagedown",
  7: "home",
  8: "end",
};

/** The bits by which terminals report modifiers. A sequence gives their sum plus one. */
const HELD = { shift: 1, alt: 2, ctrl: 4 };

function named(name: string | undefined, held = 0): InputEvent[] {
  if (name === undefined) return [];
  const modifiers = (["ctrl", "alt", "shift"] as const).filter((modifier) => held & HELD[modifier]);
  return [{ type: "key", name: [...modifiers, name].join("+") }];
}

function codeName(code: number): string | undefined {
  return CODE_NAMES[code] ?? (code >= 32 && code < 0xd800 ? String.fromCodePoint(code) : undefined);
}

function characterKey(character: string, alt: boolean): InputEvent[] {
  const code = character.codePointAt(0) ?? 0;
  const held = alt ? HELD.alt : 0;
  if (CODE_NAMES[code] && code < 128) return named(CODE_NAMES[code], held);
  if (code < 32) return named(String.fromCharCode(code + 64).toLowerCase(), held | HELD.ctrl);
  return alt ? named(character, held) : [{ type: "key", name: character, text: character }];
}

/** Sequences that we do not know, such as a terminal's late reply to another program, give nothing. */
function sequenceEvents(parameters: string, final: string): InputEvent[] {
  const [first = 0, modifiers = 1, third = 0] = parameters.split(";").map((part) => Number.parseInt(part, 10) || 1);
  const held = modifiers - 1;
  if (final === "c" && parameters.startsWith(">")) return [{ type: "identity", parameters: parameters.slice(1) }];
  if (/^[<-?]/.test(parameters)) return [];
  if (final === "I" || final === "O") return [{ type: "focus", focused: final === "I" }];
  if (final === "R") return [{ type: "cursor", row: first - 1 }];
  if (final === "u") return named(codeName(first), held);
  if (final === "~") return named(first === 27 ? codeName(third) : TILDE_NAMES[first], held);
  return named(LETTER_NAMES[final], held);
}

function reportEvents(report: string): InputEvent[] {
  const digits = /^11;rgba?:([\da-f]{1,4})\/([\da-f]{1,4})\/([\da-f]{1,4})/i.exec(report)?.slice(1) ?? [];
  const [red, green = 0, blue = 0] = digits.map((hex) =>
    Math.round((255 * Number.parseInt(hex, 16)) / (16 ** hex.length - 1)),
  );
  return red === undefined ? [] : [{ type: "background", color: [red, green, blue] }];
}

/** Nobody types text after a line break, or around a tab, within one read. That is a paste that the terminal did not mark. */
function looksPasted(chunk: string): boolean {
  return !chunk.includes(ESC) && /(?:[\r\n]|[^\p{Cc}]\t+)[^\p{Cc}]/u.test(chunk);
}

/** A sequence or a paste may be cut anywhere between reads. */
export class KeyDecoder {
  #pending = "";
  #pasted: string[] | null = null;

  /** True if an Escape has arrived that may yet turn out to begin a sequence. Call `flush` if nothing follows soon. */
  get isUndecided(): boolean {
    return this.#pending !== "" && this.#pasted === null;
  }

  push(chunk: string): InputEvent[] {
    if (this.#pending === "" && !this.#pasted && looksPasted(chunk)) return [{ type: "paste", text: chunk }];
    this.#pending += chunk;
    const events: InputEvent[] = [];
    for (let next = this.#next(); next; next = this.#next()) events.push(...next);
    return events;
  }

  flush(): InputEvent[] {
    // More than Escape and one character is a sequence on a slow line, and is worth waiting for.
    if (!this.isUndecided || this.#pending.length > 2) return [];
    const rest = this.#take(2).slice(1);
    return rest === "" ? named("escape") : characterKey(rest, true);
  }

  /** Null if more input is needed. */
  #next(): InputEvent[] | null {
    if (this.#pasted) return this.#nextOfPaste(this.#pasted);
    const [first, second] = this.#pending;
    if (first === undefined) return null;
    if (first !== ESC) return characterKey(this.#take(first.length), false);
    if (this.#pending.startsWith(PASTE_START)) {
      this.#take(PASTE_START.length);
      this.#pasted = [];
      return [];
    }
    const rest = this.#pending.slice(1, 64);
    const report = REPORT.exec(rest);
    if (report) {
      this.#take(1 + report[0].length);
      return reportEvents(report[1] ?? "");
    }
    const sequence = SEQUENCE.exec(rest);
    if (sequence) {
      this.#take(1 + sequence[0].length);
      return sequenceEvents(sequence[1] ?? "", sequence[2] ?? sequence[3] ?? "");
    }
    if (second === undefined || (UNFINISHED_SEQUENCE.test(rest) && rest.length < 63)) return null;
    if (second === ESC) return characterKey(this.#take(1), false);
    return characterKey(this.#take(1 + second.length).slice(1), true);
  }

  #nextOfPaste(parts: string[]): InputEvent[] | null {
    const end = this.#pending.indexOf(PASTE_END);
    parts.push(this.#take(end === -1 ? Math.max(0, this.#pending.length - PASTE_END.length) : end));
    if (end === -1) return null;
    this.#take(PASTE_END.length);
    this.#pasted = null;
    return [{ type: "paste", text: parts.join("") }];
  }

  #take(length: number): string {
    const taken = this.#pending.slice(0, length);
    this.#pending = this.#pending.slice(length);
    return taken;
  }
}
