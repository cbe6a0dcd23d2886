import type { ReviewOutput } from "@codex/protocol";
import { isAbsolutePath, relativePath } from "./relative-path.ts";

export interface Finding {
  /** From 0, the most urgent, to 3. */
  priority: number;
  title: string;
  /** Such as `src/cart.ts:5-7`. */
  place: string;
  /** Markdown. */
  body: string;
}

/** The most urgent first, with paths as seen from `cwd`. */
export function findingsOf({ findings }: ReviewOutput, cwd: string): Finding[] {
  return findings
    .toSorted((a, b) => a.priority - b.priority)
    .map(({ priority, title, body, code_location: { absolute_file_path: path, line_range: range } }) => {
      const lines = range.end > range.start ? `${range.start}-${range.end}` : range.start;
      const place = `${isAbsolutePath(path) ? relativePath(cwd, path) : path}:${lines}`;
      return { priority, title: title.replace(/^\[P\d\]\s*/, ""), place, body };
    });
}

/** The message that asks for fixes. The model already has the whole review. */
export function fixRequest(findings: Finding[]): string {
  const list = findings.map(({ title, place }) => `- ${title} (${place})`);
  return [`Fix ${findings.length === 1 ? "this finding" : "these findings"} of the review:`, ...list].join("\n");
}
