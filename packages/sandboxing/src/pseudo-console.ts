// A command with a terminal on Windows. ConPTY has no descriptor to hand to a child, so node-pty starts the process.
import { createRequire } from "node:module";
import { cmdArguments, ProcessTree, windowsProgram } from "@codex/host";
import type { Command, Job } from "./backend.ts";
import type { Channel, OutputListener, TerminalSize } from "./channel.ts";
import { RunningProcess } from "./running-process.ts";

interface Pty {
  pid: number;
  write(data: string): void;
  resize(columns: number, rows: number): void;
  onData(listener: (text: string) => void): void;
  onExit(listener: (end: { exitCode: number }) => void): void;
}

interface NodePty {
  spawn(program: string, args: string[] | string, options: object): Pty;
}

/** Ctrl-Z and Enter. */
const END_OF_INPUT = "\x1a\r";

export function startInPseudoConsole(
  { argv: [name = "", ...args], cwd, env }: Command,
  size: TerminalSize,
  onOutput: OutputListener,
): RunningProcess {
  const program = windowsProgram(name, env);
  const nodePty = createRequire(import.meta.url)("@lydell/node-pty") as NodePty;
  const options = { cwd, env, cols: size.columns, rows: size.rows };
  const pty = nodePty.spawn(program, cmdArguments(program, args) ?? args, options);
  const tree = new ProcessTree(pty.pid);
  let isOpen = true;
  pty.onData((text) => isOpen && onOutput(Buffer.from(text), "stdout"));
  const job: Job = {
    exited: new Promise<number>((settle) => pty.onExit(({ exitCode }) => settle(exitCode))).finally(() => {
      isOpen = false;
      tree.noteLeaderExit();
    }),
    isAlive: () => tree.isAlive(),
    hasLeftovers: () => tree.groupExists(),
    pids: () => [pty.pid],
    signal: (signal) => void tree.signal(signal),
  };
  const write: Channel["write"] = (data) => {
    // A console takes a carriage return for Enter.
    if (isOpen) pty.write(Buffer.from(data).toString().replaceAll(/\r?\n/g, "\r"));
  };
  return new RunningProcess(job, {
    write,
    closeInput: () => write(END_OF_INPUT),
    resize: ({ columns, rows }) => isOpen && pty.resize(columns, rows),
    finish: () => Promise.resolve(),
  });
}
