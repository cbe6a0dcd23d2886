/** Control characters but tab and line feed, and the marks that reorder text. */
// oxlint-disable-next-line no-control-regex -- `\p{Cc}` would load Unicode tables at each start
export const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Shows control characters instead of dropping them, for text that the user has to judge. */
export function visibleText(text: string): string {
  return text.replaceAll(UNPRINTABLE, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}
