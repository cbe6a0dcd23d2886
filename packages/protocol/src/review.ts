import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const ReviewTarget = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("uncommittedChanges") }),
    z.object({ type: z.literal("baseBranch"), branch: z.string().trim().min(1) }),
    z.object({ type: z.literal("commit"), sha: z.string().trim().min(1), title: z.string().nullish() }),
    z.object({ type: z.literal("custom"), instructions: z.string().trim().min(1) }),
  ]),
);
export type ReviewTarget = Infer<typeof ReviewTarget>;

/** As the reviewing model writes it, and as rollouts store it. */
export const ReviewOutput = lazy(() => {
  const finding = z.object({
    title: z.string(),
    body: z.string().default(""),
    confidence_score: z.number().default(0),
    priority: z.number().int().default(2).catch(2).describe("From 0, the most urgent, to 3."),
    code_location: z.object({
      absolute_file_path: z.string(),
      line_range: z.object({ start: z.number().int(), end: z.number().int() }),
    }),
  });
  return z.object({
    findings: z.array(finding),
    overall_correctness: z.string().default(""),
    overall_explanation: z.string().default(""),
    overall_confidence_score: z.number().default(0),
  });
});
export type ReviewOutput = Infer<typeof ReviewOutput>;

function findingText({ title, body, priority, code_location: location }: ReviewOutput["findings"][number]): string {
  const { start, end } = location.line_range;
  const place = `${location.absolute_file_path}:${start}-${end}`;
  const heading = `- [P${priority}] ${title.replace(/^\[P\d\]\s*/, "")} — ${place}`;
  return [heading, ...body.split("\n").map((line) => `  ${line}`.trimEnd())].join("\n");
}

/** A review as Markdown, with the most urgent findings first. Null stands for one that did not finish. */
export function reviewText(output: ReviewOutput | null): string {
  if (!output) return "The review did not finish.";
  const findings = output.findings.toSorted((a, b) => a.priority - b.priority).map(findingText);
  return [output.overall_explanation.trim(), ...findings].filter(Boolean).join("\n\n") || "No findings.";
}
