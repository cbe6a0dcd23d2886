import type { ChildProcess } from "node:child_process";
import type { Confinement } from "@codex/protocol";

export interface Command {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** A command that is ready to be spawned. */
export interface Launch extends Command {
  /** What the process gets as descriptors 3 and up. The caller closes open files once it has spawned. */
  files: (number | "ipc")[];
  /** True if the process only watches over the command and takes it along when it dies, so polite signals skip it. */
  supervised: boolean;
  /** True if the sandbox has a first process of its own, between the supervisor and the command. */
  hasInit: boolean;
  /** Called once the process has been spawned. */
  attach?(child: ChildProcess): void;
  /** Undoes the set-up. Called once, when the process has ended or could not start. */
  release?(): void;
}

/** A command has no terminal, one that was made for it, or the user's. */
export type TerminalUse = "none" | "own" | "inherited";

/** One way to confine a command, which a probe has shown to work here. */
export interface Backend {
  name: "bubblewrap" | "landlock" | "seatbelt";
  /** Where it departs from `confinement`, in sentences for the user. */
  caveats(confinement: Confinement): string[];
  /** Throws `UserError` if it cannot confine the command. It is never looser than its caveats say. */
  launch(command: Command, confinement: Confinement, terminal: TerminalUse): Launch;
}

/** Why a back end does not work here, and what would fix that. */
export interface Unavailable {
  problem: string;
}
