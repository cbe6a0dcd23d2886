import type { Server, Socket } from "node:net";
import type { Confinement } from "@codex/protocol";
import type { Channel } from "./channel.ts";
import type { Helper } from "./linux/helper/helper.ts";
import type { Supervisor } from "./linux/supervisor.ts";

/** A change to a file that a command is waiting to make. The kernel may still refuse it. */
export interface PendingWrite {
  /** `touch` makes the file, or changes it and leaves its content. */
  effect: "overwrite" | "append" | "remove" | "move" | "touch";
  /** Real and absolute. It is in bytes, since a name need not be UTF-8. */
  path: Buffer;
  /** Where a move takes it. */
  to?: Buffer;
  /** The thread that waits. */
  pid: number;
}

/** False makes the write fail. */
export type WriteCheck = (write: PendingWrite) => Promise<boolean>;

export interface Command {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Only for a back end that can pause writes. */
  beforeWrite?: WriteCheck;
  /** True if it is known only to read, so that it need not wait for a long search for repositories. */
  onlyReads?: boolean;
  /** Ends that wait. It does not stop a command that has started. */
  signal?: AbortSignal;
}

export interface Streams {
  /** The agent's descriptors for the command's input, output and errors. */
  files: number[];
  /** A command has no terminal, one that was made for it, or the user's. */
  terminal: "none" | "own" | "inherited";
  /** Goes before the arguments of a command that Node spawns, and gives the command its terminal. */
  prefix?: string[];
  /** For a back end that has Node spawn the command. On Windows Node makes the pipes too, and `files` is empty. */
  channel?: Channel;
}

/** A command that was started, with all that it starts in turn. */
export interface Job {
  /** The command's exit code, or 128 plus the number of the signal that ended it. */
  readonly exited: Promise<number>;
  isAlive(): boolean;
  /** After the exit: whether it left background processes. */
  hasLeftovers(): boolean;
  /** Its processes, where they are known. */
  pids(): number[];
  /** The TCP ports on which its processes listen. Absent where only `/proc` could tell. */
  ports?(): Promise<number[]>;
  signal(signal: NodeJS.Signals): void;
  /** The first few paths for which `beforeWrite` has said no since the last call. */
  takeRefusedWrites?(): string[];
}

/** A command in a sandbox. */
export interface SandboxJob extends Omit<Job, "hasLeftovers"> {
  /** Resolves once the command and all that it left behind have ended. False if some may have been lost sight of instead. */
  readonly gone: Promise<boolean>;
}

/** Stays outside one sandbox. It ends the sandbox's processes, and cleans up if the agent is killed. */
export interface Supervision {
  /** False once something outside has killed it. */
  readonly isUsable: boolean;
  /** Sets what the clean-up program is given. */
  setCleanupPlan(text: string): void;
  killAll(): Promise<void>;
  /** Blocks, for use while the program exits. */
  killAllNow(): void;
  /** Ends it with no clean-up. */
  close(): void;
  /** In place of `close`, has it run the clean-up program, which may outlast the agent. */
  handOver(): void;
}

/** One way to confine commands, which a probe has shown to work here. */
export interface Backend<OwnSupervision extends Supervision = Supervision> {
  name: "bubblewrap" | "landlock" | "seatbelt" | "runtime";
  /** True if a command cannot have a terminal. */
  lacksTerminals?: boolean;
  /** Whether a command can be given a `beforeWrite`. */
  canPauseWrites?(): Promise<boolean>;
  /** The ways in which the back end fails to enforce `confinement`, in sentences for the user. */
  caveats(confinement: Confinement): string[];
  supervise(options: { ownSession: boolean }): Promise<OwnSupervision>;
  isolate(supervisor: OwnSupervision, confinement: Confinement): Promise<Isolation>;
  /** The ports on which any of these processes listens. */
  portsOf(pids: number[]): Promise<number[]>;
  /** Whether these processes listen on a port of the machine's, and no other program does at another address. */
  ownMachinePort(pids: number[], port: number): Promise<boolean>;
}

export interface LinuxBackend extends Backend<Supervisor> {
  isolate(supervisor: Supervisor, confinement: Confinement): Promise<LinuxIsolation>;
}

/** Why a back end does not work here, and what would fix that. */
export interface Unavailable {
  problem: string;
}

/** What the commands of one sandbox share. */
export interface Isolation {
  /** Null for a back end that cannot make bind mounts. */
  readonly mounts: {
    /**
     * Mounts an overlay that commands can reach only through a bind mount. False if the kernel or the file system
     * refuses.
     */
    overlay(layers: Overlay): Promise<boolean>;
  } | null;
  /** True if a change of a file's mode or times may be refused even where commands can write. */
  readonly limitsMetadata?: boolean;
  /** True if the kernel can let Git add objects to a folder, and keep those that are there. */
  readonly sealsObjects?: boolean;
  /** True if nothing keeps a command from changing one of Git's objects in place. */
  readonly leavesObjectsWritable?: boolean;
  /** True if a file that takes the place of a guarded one is unguarded, so that views must be refreshed as jobs run. */
  readonly guardsByFile?: boolean;
  /** True if commands run as another account, which cannot use the user's caches and temporary folder. */
  readonly hasOwnProfile?: boolean;
  /** True if even a command that is given the network reaches it only through the proxy. */
  readonly isAlwaysOffline?: boolean;
  view(layout: Layout): Promise<View>;
  /** A port for the agent to serve on the loopback of commands that have no network. */
  listen(wanted: number, onConnection: (socket: Socket) => void): Promise<{ server: Server; port: number }>;
  /** Null if commands with no network share the machine's loopback. */
  readonly connect: ((port: number) => Promise<Socket>) | null;
  /** Null if commands share the machine's terminals. */
  readonly openTerminal: (() => Promise<TerminalFiles>) | null;
  close(): void;
}

export interface TerminalFiles {
  master: number;
  slave: number;
}

export interface Overlay {
  /** The topmost comes first. */
  lower: string[];
  upper: string;
  work: string;
  merged: string;
}

/** A folder that commands find at `path`, though it lies at `source`. */
export interface Bind {
  path: string;
  source: string;
  isWritable: boolean;
}

/** A confinement with all that the sandbox adds to it for Git and for caches. */
export interface Layout {
  confinement: Confinement;
  binds: Bind[];
  /** Git's folders of objects, for a back end that seals them. */
  sealedObjects?: string[];
}

/** The file system and the network as one confinement allows them. */
export interface View {
  /** Protected paths that the kernel leaves writable. The agent has to revert changes to them. */
  readonly unenforced: string[];
  /** Guards paths that have appeared or been replaced, or else rejects. It never grants more than the view began with. */
  refresh(confinement: Confinement): Promise<void>;
  start(command: Command, streams: Streams): Promise<SandboxJob>;
  /** False once new commands need a new view. Those that run keep this one. */
  isCurrent(): boolean;
  close(): void;
}

export interface LinuxIsolation extends Isolation {
  view(layout: Layout): Promise<LinuxView>;
}

export interface LinuxView extends View {
  /** A confined helper, to be the parent of one command. */
  fork(streams: Streams): Promise<Helper>;
}
