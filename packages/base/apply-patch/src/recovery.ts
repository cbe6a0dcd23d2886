// Finishes the writes in place that the journal shows to have been cut short.
import * as fs from "node:fs";
import { join } from "node:path";
import { isRunning } from "@codex/host";
import { errorCode, fileErrorReason, WriteRecord } from "@codex/protocol";
import { contentOf, OPEN_EXISTING, overwrite, withFile } from "./journal.ts";

/** A record that is younger may belong to a write that is still going on. */
const SURELY_OVER_MS = 60_000;
const RECORD_NAME = /^(\d+)-\w+\.(json|tmp)$/;

/** After a power cut, any blocks may have reached the disk, and those past the old end may read as zeros. */
function isTorn(present: Buffer, before: Buffer, after: Buffer): boolean {
  const isPlausibleLength =
    present.length === after.length ||
    (present.length >= before.length && present.length <= Math.max(before.length, after.length));
  return isPlausibleLength && present.every((byte, index) => byte === (before[index] ?? 0) || byte === after[index]);
}

/** Null if there is nothing to tell. */
function finishWrite(record: string): string | null {
  const stored = WriteRecord().parse(JSON.parse(fs.readFileSync(record, "utf8")));
  const [before, after] = [Buffer.from(stored.before, "base64"), Buffer.from(stored.after, "base64")];
  const copy = record.replace(/json$/, "old");
  const keepCopy = (reason: string): string => {
    fs.writeFileSync(copy, before, { mode: 0o600 });
    return `An edit of ${stored.path} was cut short, and cannot be finished: ${reason}. Its text from before that edit is in ${copy}.`;
  };
  try {
    return withFile(stored.path, OPEN_EXISTING, (file) => {
      const present = contentOf(file);
      if (present.equals(before) || present.equals(after)) return null;
      if (!isTorn(present, before, after)) return keepCopy("the file has been changed since");
      overwrite(file, after);
      return `An edit of ${stored.path} was cut short. It has now been finished.`;
    });
  } catch (error) {
    return keepCopy(fileErrorReason(error));
  }
}

/** Finishes the writes that a crash cut short, and returns what the user should be told. Never throws. */
export function finishInterruptedWrites(journal: string): string[] {
  let names: string[];
  try {
    names = fs.existsSync(journal) ? fs.readdirSync(journal) : [];
  } catch (error) {
    return [`Cannot look for unfinished edits in ${journal}: ${fileErrorReason(error)}.`];
  }
  return names.flatMap((name) => {
    const [, pid, kind] = RECORD_NAME.exec(name) ?? [];
    const record = join(journal, name);
    try {
      const isWriterAlive = Number(pid) > 1 && Number(pid) !== process.pid && isRunning(Number(pid));
      if (!pid || (isWriterAlive && Date.now() - fs.statSync(record).mtimeMs < SURELY_OVER_MS)) return [];
      const message = kind === "json" ? finishWrite(record) : null;
      fs.rmSync(record, { force: true });
      return message ?? [];
    } catch (error) {
      // Another process has dealt with it.
      if (errorCode(error) === "ENOENT") return [];
      return `Cannot finish the edit that ${record} records. Check the file that it names, and then remove it.`;
    }
  });
}
