import type { Confinement, UserError } from "@codex/protocol";

export interface Command {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** A command that is ready to be spawned. */
export interface Launch extends Command {
  /** Open files that the process gets as descriptors 3 and up. The caller closes them once it has spawned. */
  files: number[];
  /** True if the process only watches over the command and takes it along when it dies, so polite signals skip it. */
  supervised: boolean;
  /** Given how the process ended and the start of its output, tells whether the sandbox itself failed. */
  diagnose(exitCode: number, firstOutput: string): Promise<UserError | null>;
  /** Undoes the set-up. Called once, when the process has ended or could not start. */
  release(): void;
}

/** One platform's way to confine a command. It throws `UserError` if it cannot; it never returns a looser launch. */
export type Backend = (command: Command, confinement: Confinement, options: { terminal: boolean }) => Launch;
