// The machine's processes as `ps` lists them, for systems that have no /proc.
// This runs as a command ends and as our process exits, where execa cannot be waited for.
import { execFile, execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { tryOr } from "@codex/protocol";
import type { ProcessInfo } from "./process-info.ts";
import { SYSTEM_PATH } from "./programs.ts";
import { hasSeatbeltMark } from "./seatbelt-mark.ts";

export interface ListedProcess extends ProcessInfo {
  isMarked?: boolean;
}

const COLUMNS = ["pid", "ppid", "pgid", "stat", "lstart", "command"].flatMap((name) => ["-o", `${name}=`]);
/** Both forms put a process's variables after its arguments. */
const ARGUMENTS = [process.platform === "darwin" ? "-axEww" : "axeww", ...COLUMNS];
const OPTIONS = {
  cwd: "/",
  env: { PATH: SYSTEM_PATH, LC_ALL: "C" },
  encoding: "latin1",
  maxBuffer: Infinity,
  timeout: 10_000,
} as const;
const ROW = /^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +((?:\S+ +){4}\d+)(.*)$/gm;

/** The name of a variable to give one command. Its descendants inherit it, and so are known when their parents are gone. */
export function newProcessMark(): string {
  return `CODEX_JOB_${randomBytes(8).toString("hex")}`;
}

/** macOS does not tell a process's session, so its group stands in. Zombies are left out. */
export function parseProcessList(text: string, mark: string): ListedProcess[] {
  return [...text.matchAll(ROW)].map(([, pid, parent, group, startTime = "", rest = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    session: Number(group),
    startTime: startTime.split(/ +/).join(" "),
    isMarked: rest.includes(` ${mark}=`) || hasSeatbeltMark(Number(pid), mark),
  }));
}

/** Null if `ps` fails. */
export function listWithPs(mark: string): Promise<ListedProcess[] | null> {
  return new Promise<ListedProcess[] | null>((settle) => {
    execFile("ps", ARGUMENTS, OPTIONS, (error, text) => settle(error ? null : parseProcessList(text, mark)));
  }).catch(() => null);
}

export function listWithPsSync(mark: string): ListedProcess[] | null {
  return tryOr(() => parseProcessList(execFileSync("ps", ARGUMENTS, { ...OPTIONS, stdio: "pipe" }), mark), null);
}
