// Models shorten a file with a comment such as "rest unchanged". Written as it is, that would delete the code.
import { PatchError } from "./patch-error.ts";

const MAX_LINE_LENGTH = 160;
/** An edit that drops this many lines beside a placeholder is taken to have left them out. */
const MANY_LINES = 3;
const HINT = /\.\.\.|…|unchanged|omitted|same|existing|rest of|remain|as before|as is|brevity/i;
const COMMENT =
  /^(?:\/\/+|#+|\{?\/\*+|<!--|--|;+|%+|\(\*|"""|(?=(?:\.\.\.|…) \w+ \w|[[(](?:\.\.\.|…|rest of)))(.*?)(?:\*\/\}?|-->|\*\)|""")?$/i;
const ELLIPSIS = /^[[(]?(\.\.\.|…)|(\.\.\.|…)[\])]?$/;
const OLD_CODE = String.raw`(rest|remainder|remaining|existing|previous|original|other|everything else)\b`;
const KEPT = String.raw`\b(unchanged|untouched|omitted|(the )?same( as before| as above)?|as before|as is|goes here|for brevity)`;
const NAMES_OLD_CODE = new RegExp(String.raw`\b${OLD_CODE}|${KEPT}\b`, "i");
const SAYS_KEPT = new RegExp(
  String.raw`^\W*(((all |the |keep )*${OLD_CODE}.{0,50}|(code |\w+ (is|are|remains?|stays?) )?)${KEPT}( \w+)?|(the )?rest( of (the )?(file|code|class|function|module))?( here)?|(keep )?existing code( here)?)\W*$`,
  "i",
);
const PROSE_FILE = /\.(mdx?|rst|txt|adoc)$/i;

/** A bare ellipsis is `possible`: examples use one too. */
function placeholderKind(line: string): "certain" | "possible" | null {
  const words = line.length > MAX_LINE_LENGTH ? undefined : COMMENT.exec(line)?.[1]?.trim();
  if (words === undefined) return null;
  if (SAYS_KEPT.test(words) || (ELLIPSIS.test(words) && NAMES_OLD_CODE.test(words))) return "certain";
  return /^(\.\.\.|…)$/.test(words) ? "possible" : null;
}

/** The lines of `text` that `other` has fewer of. */
function linesOnlyIn(text: string, other: string): string[] {
  const counts = new Map<string, number>();
  for (const line of other.split("\n")) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1);
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => {
      const left = counts.get(line) ?? 0;
      counts.set(line, left - 1);
      return line !== "" && left <= 0;
    });
}

/** Throws if `after` has a new comment that stands for lines which it drops. `written` is the text that the edit gave. */
export function refusePlaceholder(name: string, written: string, texts: () => [before: string, after: string]): void {
  if (!HINT.test(written) || !written.split("\n").some((line) => placeholderKind(line.trim()))) return;
  const [before, after] = texts();
  const added = linesOnlyIn(after, before);
  const placeholders = added.filter(placeholderKind);
  const lost = linesOnlyIn(before, after).filter((line) => !placeholderKind(line)).length;
  const shrinkage = lost - (added.length - placeholders.length);
  const found = placeholders.find((line) =>
    placeholderKind(line) === "certain" && !PROSE_FILE.test(name)
      ? lost >= MANY_LINES || shrinkage > 0
      : shrinkage >= MANY_LINES,
  );
  if (found === undefined) return;
  throw new PatchError(
    `${name}: ${JSON.stringify(found)} is a placeholder, and the lines that it stands for would be lost. No file was changed. Edit only the lines that change, or give the whole text. To delete those lines, leave the comment out.`,
  );
}
