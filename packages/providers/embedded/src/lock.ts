// A lock between processes. Each contender puts a file of its own in the lock's folder, and holds the lock if it then
// finds no other live file there. Names are unique, so clearing a dead holder's file can never remove a live one.
import { randomUUID } from "node:crypto";
import { mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, notify } from "./job.ts";

const HEARTBEAT_MS = 2000;
const DEAD_AFTER_MS = 20_000;

async function hasLiveRival(folder: string, ownName: string): Promise<boolean> {
  for (const name of await readdir(folder)) {
    if (name === ownName) continue;
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats && Math.abs(Date.now() - stats.mtimeMs) < DEAD_AFTER_MS) return true;
    await rm(path, { force: true });
  }
  return false;
}

async function acquire(folder: string, subject: string, job: Job): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (let attempt = 0; ; attempt++) {
    const name = randomUUID();
    const path = join(folder, name);
    await writeFile(path, "");
    if (!(await hasLiveRival(folder, name))) return path;
    await rm(path, { force: true });
    // The first miss may be two contenders that stepped back for each other.
    if (attempt === 1) notify(job, `Waiting for another codex run that is preparing ${subject}.`);
    await sleep(50 + Math.random() * 200, undefined, { signal: job.signal });
  }
}

/** Runs `work` while nobody else holds the lock in `folder`. `subject` names what it guards, for those who wait. */
export async function withLock<T>(folder: string, subject: string, job: Job, work: () => Promise<T>): Promise<T> {
  const path = await acquire(folder, subject, job);
  const heartbeat = setInterval(() => {
    // It fails only if the file was cleared while this process was suspended.
    utimes(path, new Date(), new Date()).catch(() => clearInterval(heartbeat));
  }, HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    await rm(path, { force: true });
  }
}
