// What the user is asked before a call that could destroy something for good, and what they have agreed to.
import { relative } from "node:path";
import { findProject } from "@codex/config";
import type { ChangePort } from "@codex/extension";
import { onlyReads } from "@codex/policy";
import { errorMessage, firstFew } from "@codex/protocol";
import { canPauseWrites } from "@codex/sandboxing";
import type { Access } from "@codex/tools";
import { statsAt } from "./disk.ts";
import type { Consent } from "./record/paused-writes.ts";
import type { Recording } from "./record/recording.ts";
import { Targets } from "./record/targets.ts";
import { isEarlierFile } from "./record/unrecorded.ts";
import type { Pacing } from "./scan/pacer.ts";
import type { CheckpointStore } from "./store/store.ts";

const MAX_NAMED_FILES = 5;
const TOO_LARGE = "it is too large to keep, or cannot be read.";
/** A store that has room at all can keep any smaller file. */
const MIN_CHECKED_BYTES = 1024 * 1024;

interface Caution {
  /** What the call names, and undo cannot keep. */
  lost: string[];
  /** What undo cannot keep from a program, since the command cannot be made to wait. */
  gaps: string[];
  /** Why nothing can be recorded, if that is so. */
  failure?: string;
  wasAsked: boolean;
}

const isLarge = (path: string): boolean => (statsAt(path)?.size ?? 0) > MIN_CHECKED_BYTES;
/** A command that asks to leave the sandbox gets a question of its own each time. */
const leavesSandbox = (access: Access): boolean => access.kind === "command" && access.escalate;

function describe({ lost, gaps, failure }: Caution, access: Access, { cwd, approvalPolicy }: ChangePort): string {
  const names = (paths: string[]): string =>
    firstFew(
      paths.map((path) => relative(cwd, path) || cwd),
      MAX_NAMED_FILES,
    );
  const outlook =
    approvalPolicy === "never"
      ? failure === undefined &&
        "The user can work in a smaller folder, raise checkpoints.max_store_mb, or set checkpoints.enabled to false."
      : "Allowing this lets the thread's later commands take that risk too.";
  return [
    lost.length > 0 && `Undo could not bring back ${names(lost)}: ${failure ?? TOO_LARGE}`,
    gaps.length > 0 && `Undo could not bring back what a program destroys in ${names(gaps)}: ${failure ?? TOO_LARGE}`,
    gaps.length > 0 && !leavesSandbox(access) && outlook,
  ]
    .filter(Boolean)
    .join(" ");
}

export interface TurnSources {
  startedAt: number;
  record(): Promise<Recording>;
  pacing: Pacing;
}

/** One for each thread. */
export class Cautions {
  readonly #given = new WeakMap<Access, Caution>();
  readonly #agreedGaps = new Set<string>();
  /** The calls that may destroy files, and got no caution since those were to be recorded. */
  readonly #relyOnRecording = new WeakSet<Access>();
  readonly #store: CheckpointStore;
  /** Why the last such call could not be recorded after all. */
  #failure: Error | null = null;

  constructor(store: CheckpointStore) {
    this.#store = store;
  }

  /** What to tell the user before the call runs, if anything. `record` is not called for a call that only reads. */
  async check(access: Access, call: ChangePort, turn: TurnSources): Promise<string | undefined> {
    const { confinement, approvalPolicy } = call;
    // With neither a sandbox nor questions, the call runs whatever is found.
    if (call.sandbox.type === "readOnly" || (confinement === null && approvalPolicy === "never")) return undefined;
    const caution: Caution = { lost: [], gaps: [], wasAsked: false };
    if (access.kind === "write") await this.#checkEdit(access, call, turn, caution);
    else if (access.kind === "command" && !onlyReads(access, confinement))
      await this.#checkCommand(access, call, turn, caution);
    caution.gaps = caution.gaps.filter((path) => !this.#agreedGaps.has(path));
    if (caution.lost.length + caution.gaps.length === 0) return undefined;
    this.#given.set(access, caution);
    return describe(caution, access, call);
  }

  /** Call when an allowed call cannot be recorded. True if it must not run. The next such call then gets a caution. */
  stopsUnrecorded(access: Access, failure: Error): boolean {
    if (!this.#relyOnRecording.has(access)) return false;
    this.#failure = failure;
    return true;
  }

  /** A rule can let a call run with no question, and then nothing is agreed for later calls. */
  noteAsked(access: Access): void {
    const caution = this.#given.get(access);
    if (caution) caution.wasAsked = true;
  }

  /** Call once the call has been allowed. */
  consent(access: Access, { mayLose = false }: ChangePort): Consent {
    const { lost = [], gaps = [], wasAsked = false } = this.#given.get(access) ?? {};
    for (const path of wasAsked && !leavesSandbox(access) ? gaps : []) this.#agreedGaps.add(path);
    return { givenUp: lost, mayLose: mayLose || gaps.length > 0 };
  }

  async #checkEdit(
    access: Access & { paths: string[] },
    call: ChangePort,
    turn: TurnSources,
    caution: Caution,
  ): Promise<void> {
    const { root } = findProject(call.cwd);
    const earlier = access.paths.filter((path) => isEarlierFile(path, root, turn.startedAt));
    try {
      const sizes = earlier.map((path) => (isLarge(path) ? 0 : (statsAt(path)?.size ?? 0)));
      if (earlier.length > 0) this.#checkStore(sizes.reduce((sum, size) => sum + size));
      if (access.paths.some(isLarge)) caution.lost = (await turn.record()).wouldLoseByEdit(access.paths);
      if (earlier.length > 0) this.#relyOnRecording.add(access);
    } catch (error) {
      [caution.lost, caution.failure] = [earlier, errorMessage(error)];
    }
  }

  async #checkCommand(
    access: Extract<Access, { kind: "command" }>,
    call: ChangePort,
    turn: TurnSources,
    caution: Caution,
  ): Promise<void> {
    const [{ confinement }, { pacing }] = [call, turn];
    const { mayDestroy, text } = Targets.of(access);
    if (text.isComplete && !mayDestroy) return;
    const canPause = !access.escalate && (await canPauseWrites(confinement, call.cwd));
    // The sandbox keeps commands from hidden files.
    const canReach = (path: string): boolean => confinement === null || access.escalate || !call.isHidden(path);
    try {
      if (!canPause) this.#checkStore(0);
      if (mayDestroy) caution.lost = await (await turn.record()).wouldLose(access, canReach, { ...pacing, canPause });
      if (!canPause && !text.isComplete) caution.gaps = await (await turn.record()).gaps(pacing);
      this.#relyOnRecording.add(access);
    } catch (error) {
      if (!canPause && !call.signal.aborted) [caution.gaps, caution.failure] = [[call.cwd], errorMessage(error)];
    }
  }

  #checkStore(bytes: number): void {
    const failure = this.#failure;
    this.#failure = null;
    if (failure) throw failure;
    this.#store.checkRoom(bytes);
  }
}
