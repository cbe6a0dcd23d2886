import { stripVTControlCharacters } from "node:util";

/** Carriage return, backspace and escape. */
const CONTROLS = ["\r", "\b", "\x1b"];
/** Sequences that go to the first column or erase the line, and those that go up to draw lines again. */
// oxlint-disable-next-line no-control-regex
const [RESTART, UP] = [/\x1b\[(?:[01]?G|2K)/g, /\x1b\[(\d{0,3})[AF]/g];

export function hasControls(text: string): boolean {
  return CONTROLS.some((control) => text.includes(control));
}

function lastDrawn(line: string): string {
  const drafts = line.replaceAll(RESTART, "\r").split("\r").map(stripVTControlCharacters);
  const last = drafts.findLast((draft) => draft !== "") ?? "";
  if (!last.includes("\b")) return last;
  const characters: string[] = [];
  for (const character of last) {
    if (character === "\b") characters.pop();
    else characters.push(character);
  }
  return characters.join("");
}

/** `text` without colours, and with only the last version of each line that was drawn over. */
export function plainText(text: string): string {
  if (!hasControls(text)) return text;
  const lines: string[] = [];
  for (const line of text.split("\n")) {
    let start = 0;
    for (const { 0: sequence, 1: count, index } of line.matchAll(UP)) {
      lines.length = Math.max(lines.length - (Number(count) || 1), 0);
      start = index + sequence.length;
    }
    lines.push(hasControls(line) ? lastDrawn(line.slice(start)) : line);
  }
  return lines.join("\n");
}
