// Globs are matched here, not turned into regular expressions: those backtrack, and `*a*a*a*a*a*a*a*b` takes them minutes.

/** Stands for any number of elements. */
export const ANY = Symbol("any");

export type Step<Element> = typeof ANY | ((element: Element) => boolean);

/** Takes at most `steps.length` times `elements.length` tests, since only the latest `ANY` ever has to take more. */
export function matchesSteps<Element>(steps: readonly Step<Element>[], elements: readonly Element[]): boolean {
  let [step, at] = [0, 0];
  let [stepAfterAny, resumeAt] = [-1, 0];
  while (at < elements.length) {
    const test = steps[step];
    if (test === ANY) {
      stepAfterAny = ++step;
      resumeAt = at;
    } else if (test?.(elements[at] as Element)) {
      step++;
      at++;
    } else if (stepAfterAny >= 0) {
      step = stepAfterAny;
      at = ++resumeAt;
    } else return false;
  }
  while (steps[step] === ANY) step++;
  return step === steps.length;
}

const NAMED_CLASSES: Record<string, string> = {
  alnum: "0-9a-z",
  alpha: "a-z",
  blank: " \t",
  cntrl: "\0-\x1f\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@[-`{-~",
  space: " \t-\r",
  upper: "A-Z",
  xdigit: "0-9a-f",
};

/** A run of stars, a class, or one character. A class is short, which keeps a line of `[[[[` quick to read. */
const TOKEN = /\*+|\[[!^]?\]?(?:\[:[a-z]{5,6}:\]|\\.|(?!\[:[a-z]{5,6}:\])[^\]\\]){0,256}\]|\\?./gsu;

function classStep(token: string): Step<string> {
  const isNegated = /^\[[!^]/.test(token);
  const body = token
    .slice(isNegated ? 2 : 1, -1)
    .replaceAll(
      /\[:([a-z]+):\]/g,
      (_, name: string) => (Object.hasOwn(NAMED_CLASSES, name) && NAMED_CLASSES[name]) || "",
    );
  const ranges = Array.from(body.matchAll(/\\?(.)(?:-\\?(.))?/gsu), ([, low = "", high = low]) => ({ low, high }));
  const has = (character: string): boolean => ranges.some(({ low, high }) => low <= character && character <= high);
  return (character) => (has(character) || has(character.toUpperCase())) !== isNegated;
}

function stepOf(token: string): Step<string> {
  if (token.startsWith("*")) return ANY;
  if (token === "?") return () => true;
  if (token.startsWith("[") && token.length > 1) return classStep(token);
  const literal = token.replace(/^\\(?=.)/su, "").toLowerCase();
  return (character) => character === literal;
}

/** A name in the form that `globMatcher` takes. */
export function foldedCharacters(name: string): string[] {
  return Array.from(name, (character) => character.toLowerCase());
}

/** Matches one whole name, in any letter case. The glob may hold `*`, `?`, `[a-z]` and `\` escapes. */
export function globMatcher(glob: string): (folded: readonly string[]) => boolean {
  const steps = (glob.match(TOKEN) ?? []).map(stepOf);
  return (folded) => matchesSteps(steps, folded);
}
