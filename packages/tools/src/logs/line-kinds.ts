// What a line of a build or test log says. A wrong guess only changes which lines are shown first.

/** The kinds from `failure` to `warning` are problems, the most telling first. */
export const KIND = { other: 0, routine: 1, failure: 2, error: 3, warning: 4 } as const;
export type LineKind = (typeof KIND)[keyof typeof KIND];

const EXAMINED_LENGTH = 300;

function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

/** Tests that passed, and progress. These come first, since a test's name may hold a word such as "error". */
const ROUTINE = anyOf([
  /^(=== (RUN|PAUSE|CONT|NAME)|--- (PASS|SKIP):|ok\s|PASS\s|[✓✔√] |\?\s+\S+\s+\[no test files)/,
  /(\sPASSED( +\[ *\d+%\])?|\s\.\.\. (ok|ignored))$/,
  /^(\[gw\d+\] \[ *\d+%\] PASSED |(\S+ )?[.s]+ +\[ *\d+%\]$|\[ +(RUN|OK) +\] |# Subtest: )/,
  /^(Compiling|Checking|Fresh) \S+ v\d|^(Downloading|Downloaded|Collecting|Requirement already satisfied:) /,
  /^(\[INFO\] )?(Running [\w.$]+$|Download(ing|ed) from |Tests run: \d+, Failures: 0, Errors: 0, .*Time elapsed)/,
  /^\[( *\d+%|\d+\/\d+)\] (Building|Built|Compiling|Linking) /,
]);
const FAILURE = anyOf([
  /\bFAIL(ED|URE)?\b|^not ok\b|^[✕✗✖×●] |^E {2,}|^_{3,} .* _{3,}$|^---- .* ----$/,
  /^panic:|panicked at|^Traceback |Assertion\w*(Error|Failed)|Segmentation fault|DATA RACE/,
  /(^|[: ])error(\[\w+\]| [A-Z]+\d+)?: |undefined reference/,
]);
const ERROR = /\b(errors?|err!|fail(s|ed|ure|ing)?|fatal|expected|cannot|denied|timed out)\b|(error|exception)\b/i;
/** Go prints a test's complaint as `name_test.go:41: text`, possibly far above its verdict. */
const WARNING = /\b(warn(ing)?|deprecated)\b|^\w+_test\.go:\d+: /i;

export function kindOf(line: string): LineKind {
  const text = line.slice(0, EXAMINED_LENGTH).trim();
  if (ROUTINE.test(text)) return KIND.routine;
  if (FAILURE.test(text)) return KIND.failure;
  if (ERROR.test(text)) return KIND.error;
  return WARNING.test(text) ? KIND.warning : KIND.other;
}

/** Equal for lines that differ only in their counters, times and ids. */
export function shapeOf(line: string): string {
  return line.slice(0, EXAMINED_LENGTH).replaceAll(/\d[\da-f-]*/g, "0");
}
