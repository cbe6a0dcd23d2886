const PLACEHOLDER = /\$(\$|[1-9](?!\d)|[A-Z][A-Z\d_]*)/g;
/** Quotes group words only at the start of one, or after `NAME=`, so that "don't" needs no care. */
const WORD = /([A-Z][A-Z\d_]*=)?(?:"([^"]*)"|'([^']*)'|“([^“”]*)”)(?=\s|$)|\S+/g;

export function wordsOf(text: string): string[] {
  return [...text.matchAll(WORD)].map(([whole, key = "", ...quoted]) => {
    const inner = quoted.find((each: string | undefined) => each !== undefined);
    return inner === undefined ? whole : key + inner;
  });
}

/** Fills `$1` to `$9`, `$ARGUMENTS`, and `$NAME` from `NAME=value`. Arguments that nothing asks for go at the end. */
export function fillIn(template: string, given: string): string {
  const words = wordsOf(given);
  const valueOf = (name: string): string | undefined => {
    if (name === "ARGUMENTS") return given;
    if (/^\d$/.test(name)) return words[Number(name) - 1] ?? "";
    return words.findLast((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
  };
  const takesArguments = [...template.matchAll(PLACEHOLDER)].some(([, name = ""]) => valueOf(name) !== undefined);
  const filled = template.replaceAll(PLACEHOLDER, (whole, name: string) =>
    name === "$" ? "$" : (valueOf(name) ?? whole),
  );
  return takesArguments || given === "" ? filled : `${filled}\n\n${given}`;
}
