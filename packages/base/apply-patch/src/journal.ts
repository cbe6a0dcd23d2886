// Writes into an existing file, which is not atomic. A record of each write lets a later run finish what a crash cut short.
import * as fs from "node:fs";
import { join } from "node:path";
import { fileErrorReason } from "@codex/protocol";

/** It waits for another process to give up its lease on the file, where `O_NONBLOCK` would fail. */
export const OPEN_EXISTING = fs.constants.O_RDWR | fs.constants.O_NOFOLLOW;

export function journalIn(codexHome: string): string {
  return join(codexHome, "edit-journal");
}

export function withFile<T>(path: string, flags: number | string, work: (file: number) => T): T {
  const file = fs.openSync(path, flags, 0o600);
  try {
    return work(file);
  } finally {
    fs.closeSync(file);
  }
}

/** A FIFO may have taken the file's place, and to read that would block. */
export function contentOf(file: number): Buffer {
  if (!fs.fstatSync(file).isFile()) throw new Error("it is not a regular file");
  return fs.readFileSync(file);
}

export function overwrite(file: number, bytes: Buffer): void {
  const { mode } = fs.fstatSync(file);
  for (let done = 0; done < bytes.length;) done += fs.writeSync(file, bytes, done, bytes.length - done, done);
  fs.ftruncateSync(file, bytes.length);
  // A write clears the set-user-ID and set-group-ID bits. Only the owner can set them again.
  const now = fs.fstatSync(file);
  if (now.mode !== mode && now.uid === process.getuid?.()) fs.fchmodSync(file, mode & 0o7777);
  fs.fsyncSync(file);
}

function addRecord(journal: string, path: string, before: Buffer, after: Buffer): string {
  const name = join(journal, `${process.pid}-${Math.random().toString(36).slice(2)}`);
  const record = { version: 1, path, before: before.toString("base64"), after: after.toString("base64") };
  try {
    fs.mkdirSync(journal, { recursive: true, mode: 0o700 });
    withFile(`${name}.tmp`, "wx", (file) => overwrite(file, Buffer.from(JSON.stringify(record))));
    fs.renameSync(`${name}.tmp`, `${name}.json`);
    if (process.platform !== "win32") withFile(journal, "r", fs.fsyncSync);
    return `${name}.json`;
  } catch (error) {
    if (fs.existsSync(`${name}.tmp`)) fs.rmSync(`${name}.tmp`);
    throw new Error(`its old text could not be saved in ${journal} first (${fileErrorReason(error)})`, {
      cause: error,
    });
  }
}

/** Changes the content and nothing else. If that fails, the old content is put back. */
export function writeInPlace(path: string, bytes: Buffer, journal: string | null): void {
  withFile(path, OPEN_EXISTING, (file) => {
    const before = contentOf(file);
    const record = journal && addRecord(journal, path, before, bytes);
    try {
      overwrite(file, bytes);
    } catch (error) {
      // If this fails too, the record stays.
      overwrite(file, before);
      if (record) fs.rmSync(record, { force: true });
      throw error;
    }
    if (record) fs.rmSync(record, { force: true });
  });
}
