/** The suggestions that hold `query` after their sign (`/` or `$`). Earlier and shorter matches come first. */
export function matchingSuggestions<Item extends { text: string }>(suggestions: Item[], query: string): Item[] {
  const position = ({ text }: Item): number => text.toLowerCase().indexOf(query.toLowerCase(), 1);
  return suggestions
    .filter((each) => position(each) > 0)
    .sort((a, b) => position(a) - position(b) || a.text.length - b.text.length);
}
