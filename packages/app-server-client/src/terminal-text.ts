// Text from a model, a command or a file name must not be able to steer a terminal.
import { stripVTControlCharacters } from "node:util";

/** Control characters but tab and line feed, and the marks that reorder text. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Drops escape sequences and control characters. A carriage return ends its line. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(/\r+\n?/g, "\n")
    .replaceAll(UNPRINTABLE, "");
}

/** Shows control characters instead of dropping them, for text that the user has to judge. */
export function visibleText(text: string): string {
  return text.replaceAll(UNPRINTABLE, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}
