// Which lines of a command's output are worth a place in the transcript.

/** The totals that test runners print last: Jest, Vitest, node:test, Mocha, pytest, unittest, Cargo, Go, RSpec, Maven, .NET and PHPUnit. */
const TOTALS = [
  /^(?:Tests?|Test Files|Test Suites):? +.*\b\d+ (?:passed|failed|total)/,
  /^[ℹ#] (?:tests|pass|fail) \d+$/,
  /^\d+ (?:passing|failing|pending|pass|fail)\b(?: \(.*\))?$/,
  /^\d+ (?:passed|failed|errors?)\b.*(?: in [\d.]+m?s|\([\d.]+m?s\))/,
  /^Ran \d+ tests? |^OK(?: \(.*\))?$|^FAILED \(/,
  /^test result: /,
  /^(?:ok|FAIL)\s+\S+\s+(?:[\d.]+s|\(cached\))/,
  /^\d+ (?:examples|runs|tests), .*\b\d+ failures?/,
  /^(?:\[\w+\] )?Tests(?: run)?: \d+,|^(?:Passed|Failed)! +- /,
];
const FAILURE =
  /^(?:not ok|FAIL|--- FAIL|[✖✗×●] |E {2,}\S)|\b\w*(?:Error|Exception)\b.*:|\berror(?:\[\w+\]| TS\d+)?:|panicked at/;
const FAILURE_HEADING = /^✖ failing tests:$/;

const SEARCHED_LINES = 2000;
const MAX_MATCHED_LENGTH = 300;
const MAX_TOTALS = 4;
const SHOWN = { whole: 3, failures: 3, failedEnd: 7 };

function lastMatches(lines: string[], matches: (line: string) => boolean): string[] {
  // pytest pads its totals with equals signs.
  const bare = (line: string): string => line.replace(/^[\s=]+/, "").replace(/ =+$/, "");
  return lines
    .slice(-SEARCHED_LINES)
    .map((line) => bare(line.slice(0, MAX_MATCHED_LENGTH)).trimEnd())
    .filter(matches);
}

/** A test run's totals as one line. Null for other output. `lines` have no escape sequences. */
export function testSummary(lines: string[]): string | null {
  const totals = lastMatches(lines, (line) => TOTALS.some((pattern) => pattern.test(line)));
  // Many programs say only "OK".
  if (totals.every((line) => line === "OK")) return null;
  const tidied = totals.slice(-MAX_TOTALS).map((line) => line.replace(/^[ℹ#] /, "").replaceAll(/\s+/g, " "));
  const earlier = totals.length > MAX_TOTALS ? ["…"] : [];
  return [...earlier, ...tidied].join(" · ");
}

export interface OutputDigest {
  lines: string[];
  testSummary: string | null;
  /** Whether anything is left out. */
  isPartial: boolean;
}

/** Short output stays whole. Of the rest, a success keeps its last line, a failure its errors and its end, and a test run its totals. */
export function digestOutput(output: string[], hasFailed: boolean): OutputDigest {
  const lines = output.filter((line) => line.trim() !== "");
  if (lines.length <= SHOWN.whole) return { lines, testSummary: null, isPartial: false };
  const summary = testSummary(lines);
  if (!hasFailed) return { lines: summary ? [] : lines.slice(-1), testSummary: summary, isPartial: true };
  const failuresIn = (some: string[]): string[] =>
    [...new Set(lastMatches(some, (line) => FAILURE.test(line) && !FAILURE_HEADING.test(line)))].slice(
      0,
      SHOWN.failures,
    );
  const failures = summary ? failuresIn(lines) : [];
  if (failures.length > 0) return { lines: failures, testSummary: summary, isPartial: true };
  if (lines.length <= SHOWN.failedEnd + 1) return { lines, testSummary: null, isPartial: false };
  const end = lines.slice(-SHOWN.failedEnd);
  return { lines: [...failuresIn(lines.slice(0, -end.length)), "…", ...end], testSummary: null, isPartial: true };
}
