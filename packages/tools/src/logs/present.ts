// What the model is shown of a command's output.
import { truncateMiddle } from "../output-buffer.ts";
import { condense } from "./condense.ts";
import { END_KB, type LogBuffer } from "./log-buffer.ts";
import { purposeOf } from "./output-purpose.ts";
import { hasControls, plainText } from "./plain-text.ts";
import type { SavedLogs } from "./saved-logs.ts";

/** A log up to `short` is shown whole. */
const LOG_BYTES = { short: 4000, passing: 8000, failing: 14_000 };

export interface Presentation {
  script: string;
  tty: boolean;
  maxBytes: number;
  /** True if the model chose `maxBytes`, which a log may then fill. */
  isSizeChosen: boolean;
  logs: SavedLogs;
}

/** `exitCode` is null while the command runs. The note says where to find what was left out. */
export function present(
  buffer: LogBuffer,
  exitCode: number | null,
  { script, tty, maxBytes, isSizeChosen, logs }: Presentation,
): { output: string; note?: string } {
  const raw = buffer.text();
  if (buffer.bytes <= Math.min(LOG_BYTES.short, maxBytes) && !hasControls(raw)) return { output: raw };
  const purpose = purposeOf(script);
  const text = purpose === "content" && !tty ? raw : plainText(raw);
  const wholeBytes = purpose === "log" ? Math.min(LOG_BYTES.short, maxBytes) : maxBytes;
  if (Buffer.byteLength(text) <= wholeBytes) return { output: text };

  const usualBytes = exitCode ? LOG_BYTES.failing : LOG_BYTES.passing;
  const isWanted = purpose !== "log" || isSizeChosen;
  const logBytes = isWanted ? maxBytes : Math.min(usualBytes, maxBytes);
  const output = purpose === "content" ? truncateMiddle(text, maxBytes) : condense(text, logBytes, isWanted);
  if (output === text) return { output };
  // An unfinished line may end in half of a secret, which could not be masked.
  const path = logs.save(exitCode === null ? text.slice(0, text.lastIndexOf("\n") + 1) : text);
  if (path === null) return { output, note: "The output is shortened, and could not be saved." };
  const saved = buffer.isWhole ? "All of it is" : `Its first and last ${END_KB} kB are`;
  return { output, note: `The output is shortened. ${saved} in ${path}` };
}
