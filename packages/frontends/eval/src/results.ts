import { existsSync, mkdirSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import { writeOutputFile } from "@codex/app-server-client";
import { readFileOrPipe } from "@codex/host";
import { fileErrorReason, type Infer, lazy, parseJson, UserError } from "@codex/protocol";
import * as z from "zod";
import { MAX_FILE_BYTES, readJsonLines } from "./json-lines.ts";

export const Row = lazy(() => {
  const count = z.number().default(0);
  return z.object({
    version: z.literal(1).default(1),
    scenario_id: z.string(),
    repeat: z.number().default(1),
    passed: z.boolean(),
    failures: z.array(z.string()).default([]),
    elapsed_ms: count,
    tool_invocations: count,
    tool_failures: count,
    usage: z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count }).nullable().default(null),
    cost_usd: z.number().nullable().default(null),
    tags: z.array(z.string()).default([]),
    reply: z.string().default(""),
    trajectory: z.array(z.unknown()).default([]),
  });
});
export type Row = Infer<typeof Row>;

export function readRows(path: string): Row[] {
  return readJsonLines(path, Row()).map(({ value }) => value);
}

export function tokensOf({ usage }: Row): number | null {
  return usage && usage.input_tokens + usage.output_tokens;
}

const ROW_START = '{"version"';

/** Whether a last line is a row whose writing was cut off. */
function isTornRow(line: string): boolean {
  return line !== "" && ROW_START.startsWith(line.slice(0, ROW_START.length)) && parseJson(line) === undefined;
}

/** The output of a run. Each row is on disk as soon as it is known, so a run that was stopped can go on. */
export class ResultFile {
  readonly rows: Row[];
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    const bytes = existsSync(path) ? this.#attempt(() => readFileOrPipe(path, MAX_FILE_BYTES)) : Buffer.alloc(0);
    const end = bytes.lastIndexOf("\n") + 1;
    const last = bytes.toString("utf8", end);
    const isTorn = isTornRow(last);
    // Read first: a file that is not one of results must not be touched.
    this.rows = readJsonLines(path, Row(), bytes.toString("utf8", 0, isTorn ? end : undefined)).map(
      ({ value }) => value,
    );
    this.#attempt(() => {
      mkdirSync(dirname(path), { recursive: true });
      if (isTorn) truncateSync(path, end);
      writeOutputFile(path, isTorn || last === "" ? "" : "\n", { append: true });
    });
  }

  add(row: Row): void {
    this.#attempt(() => writeOutputFile(this.#path, `${JSON.stringify(row)}\n`, { append: true }));
    this.rows.push(row);
  }

  #attempt<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw new UserError(`Cannot use ${this.#path}: ${fileErrorReason(error)}.`);
    }
  }
}
