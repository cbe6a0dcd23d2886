import { relative, sep } from "node:path";
import { firstFew, type Refusal } from "@codex/protocol";

const MAX_NAMED = 3;
const MAX_NAME_LENGTH = 60;

function nameOf({ tool, subject }: Refusal, cwd: string): string {
  const [line = ""] = subject.split("\n");
  const name = line.startsWith(cwd + sep) ? relative(cwd, line).replaceAll(`, ${cwd}${sep}`, ", ") : line;
  return name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH)}…` : name || tool;
}

/** What a run was not allowed to do, and the flags that would allow it. */
export function refusalsText(refusals: Refusal[], cwd: string): string {
  const count = refusals.length === 1 ? "1 action was" : `${refusals.length} actions were`;
  const names = firstFew([...new Set(refusals.map((each) => nameOf(each, cwd)))], MAX_NAMED);
  const remedies = [...new Set(refusals.flatMap((each) => each.remedies))];
  const advice = remedies.length > 0 ? ` To allow that, run it with ${remedies.join(" and ")}.` : "";
  return `${count} refused: ${names}.${advice}`;
}
