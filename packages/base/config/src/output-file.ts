import { closeSync, constants, openSync, rmSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PipeRetry, statsOf, traceLinks } from "@codex/host";
import { findCodexHome } from "./codex-home.ts";
import { changedByCommand, refusePlantedLink } from "./written-files.ts";

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_TRUNC, O_WRONLY } = constants;

/** Writes a file that the user named. A link that a sandboxed command left in its place is replaced, not followed. */
export function writeOutputFile(path: string, text: string, { append = false } = {}): void {
  const codexHome = findCodexHome(process.env);
  refusePlantedLink(dirname(path));
  const entry = join(traceLinks(dirname(path)).target, basename(path));
  const isLink = statsOf(entry)?.isSymbolicLink() ?? false;
  const follows = isLink && !changedByCommand(codexHome, entry);
  if (follows) refusePlantedLink(entry);
  else if (isLink) rmSync(entry);
  const flags = O_WRONLY | O_CREAT | O_NONBLOCK | (append ? O_APPEND : O_TRUNC) | (follows ? 0 : O_NOFOLLOW);
  const bytes = Buffer.from(text);
  const pipe = new PipeRetry();
  const file = pipe.retry("ENXIO", () => openSync(entry, flags));
  try {
    for (let done = 0; done < bytes.length;) done += pipe.retry("EAGAIN", () => writeSync(file, bytes, done));
  } finally {
    closeSync(file);
  }
}
