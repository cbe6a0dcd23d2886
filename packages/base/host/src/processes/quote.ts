/** `words` as one line that a POSIX shell splits back into the same words. */
export function quoteCommand(words: string[]): string {
  return words.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(" ");
}
