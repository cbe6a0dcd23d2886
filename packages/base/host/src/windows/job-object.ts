import { lazy, tryOr } from "@codex/protocol";
import { loadKoffi } from "../linux/load-koffi.ts";

type Call = (...args: unknown[]) => number;

/** To terminate it, set its quota and query it. */
const PROCESS_RIGHTS = 0x1101;
const SNAPSHOT_OF_PROCESSES = 2;
const KILL_ON_JOB_CLOSE = 0x2000;
/** The classes, sizes and offsets of structures, on 64-bit Windows. */
const EXTENDED_LIMITS = { id: 9, bytes: 144, flagsAt: 16 };
const ACCOUNTING = { id: 1, bytes: 48, activeAt: 40 };
const PROCESS_ENTRY = { bytes: 568, pidAt: 8, parentAt: 32 };

const kernel = lazy(() => {
  const library = loadKoffi().load("kernel32.dll");
  const call = (prototype: string): Call => library.func(prototype) as Call;
  return {
    create: call("intptr_t CreateJobObjectW(void *, void *)"),
    set: call("int SetInformationJobObject(intptr_t, int, void *, uint32_t)"),
    query: call("int QueryInformationJobObject(intptr_t, int, void *, uint32_t, void *)"),
    assign: call("int AssignProcessToJobObject(intptr_t, intptr_t)"),
    terminate: call("int TerminateJobObject(intptr_t, uint32_t)"),
    openProcess: call("intptr_t OpenProcess(uint32_t, int, uint32_t)"),
    times: call("int GetProcessTimes(intptr_t, void *, void *, void *, void *)"),
    snapshot: call("intptr_t CreateToolhelp32Snapshot(uint32_t, uint32_t)"),
    first: call("int Process32FirstW(intptr_t, void *)"),
    next: call("int Process32NextW(intptr_t, void *)"),
    close: call("int CloseHandle(intptr_t)"),
  };
});

function listProcesses(): { pid: number; parent: number }[] {
  const calls = kernel();
  const [snapshot, entry] = [calls.snapshot(SNAPSHOT_OF_PROCESSES, 0), Buffer.alloc(PROCESS_ENTRY.bytes)];
  entry.writeUInt32LE(entry.length);
  const all = [];
  for (let hasEntry = calls.first(snapshot, entry); hasEntry; hasEntry = calls.next(snapshot, entry))
    all.push({ pid: entry.readUInt32LE(PROCESS_ENTRY.pidAt), parent: entry.readUInt32LE(PROCESS_ENTRY.parentAt) });
  calls.close(snapshot);
  return all;
}

/** Gives the process's start time. Null if it is older than `since`, or cannot be put in the job. */
function assign(job: number, pid: number, since: bigint): bigint | null {
  const calls = kernel();
  const [member, created, unused] = [calls.openProcess(PROCESS_RIGHTS, 0, pid), Buffer.alloc(8), Buffer.alloc(8)];
  const isNew = calls.times(member, created, unused, unused, unused) && created.readBigUInt64LE() >= since;
  const isAssigned = isNew && calls.assign(job, member);
  calls.close(member);
  return isAssigned ? created.readBigUInt64LE() : null;
}

/**
 * Node cannot start a process suspended, so it may have children before it is in the job. A process that is older than
 * its supposed parent is the child of an earlier one with that pid.
 */
function assignTree(job: number, leader: number): boolean {
  const startedAt = assign(job, leader, 0n);
  if (startedAt === null) return false;
  const members = new Map([[leader, startedAt]]);
  const all = listProcesses();
  for (const [member, since] of members) {
    for (const { pid, parent } of all) {
      const time = parent === member && !members.has(pid) ? assign(job, pid, since) : null;
      if (time !== null) members.set(pid, time);
    }
  }
  return true;
}

/** Call it before a process is started, which then runs outside its job for less time. */
export function prepareJobObjects(): void {
  tryOr(kernel, null);
}

/** A process and all that it starts. Windows ends them when this process ends, however that happens. */
export class JobObject {
  #handle: number | null;

  private constructor(handle: number) {
    this.#handle = handle;
  }

  /** Null if the process has already ended, or Koffi has no binary here. */
  static around(pid: number): JobObject | null {
    const calls = tryOr(kernel, null);
    if (!calls) return null;
    const limits = Buffer.alloc(EXTENDED_LIMITS.bytes);
    limits.writeUInt32LE(KILL_ON_JOB_CLOSE, EXTENDED_LIMITS.flagsAt);
    const job = calls.create(null, null);
    if (calls.set(job, EXTENDED_LIMITS.id, limits, limits.length) && assignTree(job, pid)) return new JobObject(job);
    calls.close(job);
    return null;
  }

  /** An empty job stays empty, so this also frees its handle. */
  isAlive(): boolean {
    if (this.#handle === null) return false;
    const counts = Buffer.alloc(ACCOUNTING.bytes);
    const isKnown = kernel().query(this.#handle, ACCOUNTING.id, counts, counts.length, null);
    if (!isKnown || counts.readUInt32LE(ACCOUNTING.activeAt) > 0) return true;
    kernel().close(this.#handle);
    this.#handle = null;
    return false;
  }

  /** False if no process was left. */
  terminate(exitCode: number): boolean {
    return this.isAlive() && kernel().terminate(this.#handle, exitCode) !== 0;
  }
}
