// What a command's processes are doing, as Linux's /proc tells it.
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { tryOr } from "@codex/protocol";
import { portsOf } from "./linux/tcp.ts";

export interface Activity {
  /** The processor time of the processes, and of the children that they have collected. */
  cpuMs: number;
  /** One of them runs, or waits for a processor or a disk. */
  isRunnable: boolean;
  /** One of them is the `sleep` program. */
  sleeps: boolean;
  readsTerminal: boolean;
  watchesFiles: boolean;
  ports: number[];
}

const MS_PER_TICK = 10;
const READ_CALL = process.arch === "arm64" ? "63" : "0";
const TERMINAL = /^\/dev\/(pts\/\d+|tty)$/;

const read = (pid: number, name: string): string => tryOr(() => readFileSync(`/proc/${pid}/${name}`, "latin1"), "");
const targetOf = (pid: number, file: string | number): string =>
  tryOr(() => readlinkSync(`/proc/${pid}/fd/${file}`), "");

function statusOf(pid: number): { name: string; state: string; ticks: number } {
  const stat = read(pid, "stat");
  const nameEnd = stat.lastIndexOf(")");
  const fields = stat.slice(nameEnd + 2).split(" ");
  const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
  return { name: stat.slice(stat.indexOf("(") + 1, nameEnd), state: fields[0] ?? "", ticks };
}

/** The kernel's descriptions of a process's open objects of one type. */
function objectsOf(pid: number, type: string): string[] {
  const files = tryOr(() => readdirSync(`/proc/${pid}/fd`), []);
  return files
    .filter((file) => targetOf(pid, file) === `anon_inode:${type}`)
    .map((file) => read(pid, `fdinfo/${file}`));
}

/** Sees `read` and epoll. The files of `select` and `poll` are known only to the process. */
function readsTerminal(pid: number): boolean {
  const [call, file] = read(pid, "syscall").split(" ");
  if (call === READ_CALL) return TERMINAL.test(targetOf(pid, Number(file)));
  const polled = objectsOf(pid, "[eventpoll]").flatMap((info) => [...info.matchAll(/^tfd: +(\d+)/gm)]);
  return polled.some(([, each = ""]) => TERMINAL.test(targetOf(pid, each)));
}

/** Null on other systems. */
export function activityOf(pids: number[]): Activity | null {
  if (process.platform !== "linux") return null;
  const statuses = pids.map(statusOf);
  const isRunnable = statuses.some(({ state }) => state === "R" || state === "D");
  // A busy build has many processes and files, and what it waits for does not matter yet.
  const resting = isRunnable ? [] : pids;
  return {
    cpuMs: statuses.reduce((sum, { ticks }) => sum + ticks, 0) * MS_PER_TICK,
    isRunnable,
    sleeps: statuses.some(({ name }) => name === "sleep"),
    readsTerminal: resting.some(readsTerminal),
    watchesFiles: resting.some((pid) => objectsOf(pid, "inotify").some((info) => info.includes("inotify wd:"))),
    ports: portsOf(resting),
  };
}
