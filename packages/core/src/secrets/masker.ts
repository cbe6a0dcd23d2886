// Finds known secrets in text, whole or in part, and puts masks in their place.
import { looksRandom, type Secret } from "./recognize.ts";
import { spellingsOf } from "./spellings.ts";

/** `[masked:NAME]`, then perhaps the piece and the form. `#2` marks a second value under one name. */
export const MASK = /\[masked:([\w.-]+)(?:#\d+)?(?::[\w.-]+)*\]/g;

/** The least that is masked of a secret which was cut, and the length of the index's keys. */
const GRAM = 4;
/** A stretch of a random secret that is this long is masked wherever it stands. */
const STRETCH = 16;
/** Where tools cut text: at an ellipsis, at a note in brackets, and between lines of base64. */
const CUT = /\n?\[…[^\]\n]{0,40}\]\n?| \[\.\.\. [^\]\n]{0,40}\]|…|\r?\n(?<=[\w+/]{60}\r?\n)/g;
const OUTPUT_LABEL = "\nOutput:\n";
const MAX_AWAITED = 64;
/** Bounds the work on a value that repeats itself. */
const MAX_REPEATS = 16;

interface Needle {
  text: string;
  mask: string;
  partMask: string;
  onlyAfter: string | undefined;
  isRandom: boolean;
  isReadable: () => boolean;
}

export interface Span {
  start: number;
  end: number;
  mask: string;
}

export class Masker {
  readonly #needles = new Map<string, Needle>();
  /** By label: the values that have had it, in order. */
  readonly #values = new Map<string, string[]>();
  readonly #names = new Set<string>();
  /** Where each run of `GRAM` characters occurs in the needles. */
  readonly #index = new Map<string, { needle: Needle; offset: number }[]>();
  #unindexed: Needle[] = [];
  /** What would follow if a running command's output has stopped in the middle of a secret. */
  #awaited: { rest: string; mask: string }[] = [];

  get isEmpty(): boolean {
    return this.#needles.size === 0;
  }

  /** It only grows. */
  get size(): number {
    return this.#needles.size;
  }

  hasName(name: string): boolean {
    return this.#names.has(name);
  }

  /**
   * Fragments are masked only if the secret `isReadable` by commands anyway. Otherwise a command could guess the secret
   * one character at a time, and recognise a right guess by its mask.
   */
  add({ name, piece, value, onlyAfter }: Secret, isReadable: () => boolean): void {
    const keyOf = (text: string): string => (onlyAfter === undefined ? text : `${onlyAfter}\0${text}`);
    const spellings = onlyAfter === undefined ? spellingsOf(value) : [{ text: value, form: undefined }];
    if (spellings.every(({ text }) => this.#needles.has(keyOf(text)))) return;
    const [plainName = "", plainPiece] = [name || "value", piece].map((word) => word?.replaceAll(/[^\w.-]/g, "_"));
    const label = `${plainName}:${plainPiece}`;
    const values = [...(this.#values.get(label) ?? []), value];
    this.#values.set(label, values);
    this.#names.add(plainName);
    const numbered = values.length > 1 ? `${plainName}#${values.length}` : plainName;
    const maskOf = (form?: string): string => `[masked:${[numbered, plainPiece, form].filter(Boolean).join(":")}]`;
    const shared = { partMask: maskOf("part"), onlyAfter, isRandom: looksRandom(value), isReadable };
    for (const { text, form } of spellings) {
      if (this.#needles.has(keyOf(text))) continue;
      const needle = { ...shared, text, mask: maskOf(form) };
      this.#needles.set(keyOf(text), needle);
      if (onlyAfter === undefined) this.#unindexed.push(needle);
    }
  }

  mask(text: string): string {
    return withMasks(text, this.find(text));
  }

  /** For a tool's result. `goesOn` if it ends with the output of a command that is still running. */
  maskResult(text: string, goesOn: boolean): string {
    const spans = this.find(text);
    if (!goesOn && this.#awaited.length === 0) return withMasks(text, spans);
    const continued = this.#continuation(text);
    const begun = goesOn ? this.#beginning(text) : [];
    return withMasks(text, withoutOverlaps([...spans, ...continued, ...begun]));
  }

  /** In order, and without overlaps. */
  find(text: string): Span[] {
    if (this.isEmpty) return [];
    this.#catchUpIndex();
    const spans = [...this.#wholes(text), ...this.#stretches(text), ...this.#atCuts(text)];
    if (spans.length === 0 || !text.includes("[masked:")) return withoutOverlaps(spans);
    // A mask that is there already wins over what lies inside it.
    const present = [...text.matchAll(MASK)].filter(([, name = ""]) => this.hasName(name));
    const kept = present.map(({ 0: mask, index }) => ({ start: index, end: index + mask.length, mask }));
    const isKept = new Set(kept);
    return withoutOverlaps([...kept, ...spans]).filter((span) => !isKept.has(span));
  }

  *#wholes(text: string): Generator<Span> {
    for (const { text: wanted, mask, onlyAfter } of this.#needles.values()) {
      for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + wanted.length)) {
        const span = { start, end: start + wanted.length, mask };
        if (onlyAfter === undefined || isAssigned(text, span, onlyAfter)) yield span;
      }
    }
  }

  *#stretches(text: string): Generator<Span> {
    let reached = 0;
    for (let at = 0; at + GRAM <= text.length; at = Math.max(at + STRETCH - GRAM + 1, reached)) {
      for (const { needle, offset } of this.#index.get(text.slice(at, at + GRAM)) ?? []) {
        if (!needle.isRandom || !needle.isReadable()) continue;
        const span = sharedSpan(text, at, needle, offset);
        if (span.end - span.start < STRETCH) continue;
        reached = Math.max(reached, span.end);
        const stretch = text.slice(span.start, span.end);
        if (/\d/.test(stretch) || looksRandom(stretch)) yield span;
      }
    }
  }

  *#atCuts(text: string): Generator<Span> {
    for (const { 0: cut, index } of text.matchAll(CUT)) {
      const after = index + cut.length;
      for (const { needle, offset } of this.#index.get(text.slice(Math.max(index - GRAM, 0), index)) ?? []) {
        const start = index - GRAM - offset;
        if (start >= 0 && text.startsWith(needle.text.slice(0, offset), start) && needle.isReadable())
          yield { start, end: index, mask: needle.partMask };
      }
      for (const { needle, offset } of this.#index.get(text.slice(after, after + GRAM)) ?? []) {
        if (text.startsWith(needle.text.slice(offset), after) && needle.isReadable())
          yield { start: after, end: after + needle.text.length - offset, mask: needle.partMask };
      }
    }
  }

  #beginning(text: string): Span[] {
    const spans: Span[] = [];
    for (const needle of this.#needles.values()) {
      if (needle.onlyAfter !== undefined) continue;
      let length = Math.min(needle.text.length - 1, text.length);
      while (length > 0 && !(needle.text[length - 1] === text.at(-1) && text.endsWith(needle.text.slice(0, length))))
        length--;
      if (length === 0 || !needle.isReadable()) continue;
      this.#awaited.push({ rest: needle.text.slice(length), mask: needle.partMask });
      if (length >= GRAM) spans.push({ start: text.length - length, end: text.length, mask: needle.partMask });
    }
    this.#awaited = this.#awaited.slice(-MAX_AWAITED);
    return spans;
  }

  #continuation(text: string): Span[] {
    if (!text.includes(OUTPUT_LABEL)) return [];
    const start = text.indexOf(OUTPUT_LABEL) + OUTPUT_LABEL.length;
    const spans: Span[] = [];
    this.#awaited = this.#awaited.flatMap(({ rest, mask }) => {
      const output = text.slice(start, start + rest.length);
      if (output === "" || !rest.startsWith(output)) {
        // The echo of what was typed may come first.
        const later = rest.length < GRAM ? -1 : text.indexOf(rest, start);
        if (later >= 0) spans.push({ start: later, end: later + rest.length, mask });
        return later >= 0 ? [] : [{ rest, mask }];
      }
      spans.push({ start, end: start + output.length, mask });
      return output === rest ? [] : [{ rest: rest.slice(output.length), mask }];
    });
    return spans;
  }

  #catchUpIndex(): void {
    for (const needle of this.#unindexed) {
      for (let offset = 0; offset + GRAM <= needle.text.length; offset++) {
        const gram = needle.text.slice(offset, offset + GRAM);
        const places = this.#index.get(gram);
        if (!places) this.#index.set(gram, [{ needle, offset }]);
        else if (places.length < MAX_REPEATS || places.at(-1)?.needle !== needle) places.push({ needle, offset });
      }
    }
    this.#unindexed = [];
  }
}

/** True for `name=value`, `"name": "value"`, `<name>value<` and `name:value@`. */
function isAssigned(text: string, { start, end }: Span, name: string): boolean {
  const before = text.slice(Math.max(start - name.length - 16, 0), start);
  const separator = /["']?[ \t]*(=>|[=:>])[ \t]*["']?$/.exec(before);
  return separator !== null && before.slice(0, separator.index).endsWith(name) && !/[\w.(]/.test(text[end] ?? "");
}

/** All that `text` around `at` has in common with the needle around `offset`. */
function sharedSpan(text: string, at: number, needle: Needle, offset: number): Span {
  const shift = at - offset;
  let [start, end] = [at, at + GRAM];
  while (start > Math.max(shift, 0) && text[start - 1] === needle.text[start - 1 - shift]) start--;
  while (end < text.length && text[end] === needle.text[end - shift]) end++;
  return { start, end, mask: needle.partMask };
}

/**
 * Removes overlaps. Of two spans with the same bounds the first stays. A span that reaches past another keeps only the
 * part beyond it.
 */
function withoutOverlaps(spans: Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const reached = kept.at(-1)?.end ?? 0;
    if (span.end > reached) kept.push(span.start < reached ? { ...span, start: reached } : span);
  }
  return kept;
}

function withMasks(text: string, spans: Span[]): string {
  const parts = spans.map(({ start, mask }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + mask);
  return parts.join("") + text.slice(spans.at(-1)?.end ?? 0);
}
