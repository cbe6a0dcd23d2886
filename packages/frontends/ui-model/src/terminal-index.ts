// The part of this package that needs Node.
// Text from a model, a command or a file name must not be able to steer a terminal.
import { stripVTControlCharacters } from "node:util";
import { UNPRINTABLE } from "./visible-text.ts";

/** Drops escape sequences and control characters. A carriage return ends its line. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(/\r+\n?/g, "\n")
    .replaceAll(UNPRINTABLE, "");
}
