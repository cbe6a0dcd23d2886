// A review's findings as data.
import { relative, resolve } from "node:path";
import { isWithin, realPath, withSlashes } from "@codex/host";
import type { ReviewOutput } from "@codex/protocol";

export interface Finding {
  /** From the project's root, or absolute for a file outside it. */
  file: string;
  lines: { start: number; end: number };
  priority: number;
  title: string;
  body: string;
}

export interface ReviewReport {
  /** Null where the model gave none, as when it answers in prose. */
  verdict: "correct" | "incorrect" | null;
  summary: string;
  /** The most urgent first. */
  findings: Finding[];
}

export interface ReviewPlace {
  cwd: string;
  root: string;
}

function projectPath(named: string, { cwd, root }: ReviewPlace): string {
  const path = resolve(cwd, named);
  if (isWithin(root, path)) return withSlashes(relative(root, path)) || ".";
  // The model may have reached the project through a link.
  return isWithin(realPath(root), realPath(path)) ? withSlashes(relative(realPath(root), realPath(path))) || "." : path;
}

function findingOf(found: ReviewOutput["findings"][number], place: ReviewPlace): Finding {
  const { absolute_file_path: path, line_range: range } = found.code_location;
  return {
    file: projectPath(path, place),
    lines: { start: Math.max(1, Math.min(range.start, range.end)), end: Math.max(1, range.start, range.end) },
    priority: found.priority,
    title: found.title.replace(/^\[P\d\]\s*/, ""),
    body: found.body,
  };
}

function verdictOf(correctness: string): ReviewReport["verdict"] {
  if (/incorrect|not correct/i.test(correctness)) return "incorrect";
  return /correct/i.test(correctness) ? "correct" : null;
}

export function reviewReport(output: ReviewOutput, place: ReviewPlace): ReviewReport {
  return {
    verdict: verdictOf(output.overall_correctness),
    summary: output.overall_explanation,
    findings: output.findings.map((each) => findingOf(each, place)).sort((a, b) => a.priority - b.priority),
  };
}
