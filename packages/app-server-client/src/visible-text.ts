/** Control characters but tab and line feed, and the marks that reorder text. */
export const UNPRINTABLE = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Shows control characters instead of dropping them, for text that the user has to judge. */
export function visibleText(text: string): string {
  return text.replaceAll(UNPRINTABLE, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}
