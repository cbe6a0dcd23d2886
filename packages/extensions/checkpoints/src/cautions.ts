// What the user is asked before a call that could destroy something for good, and what they have agreed to.
import { relative } from "node:path";
import type { ChangePort } from "@codex/extension";
import { onlyReads } from "@codex/policy";
import { errorMessage, firstFew } from "@codex/protocol";
import { canPauseWrites } from "@codex/sandboxing";
import type { Access } from "@codex/tools";
import { statsAt } from "./disk.ts";
import type { Consent } from "./record/paused-writes.ts";
import type { Recording } from "./record/recording.ts";
import { Targets } from "./record/targets.ts";
import type { Pacing } from "./scan/pacer.ts";

const MAX_NAMED_FILES = 5;
const TOO_LARGE = "it is too large to keep, or cannot be read.";
/** The store has room for any smaller file that an edit changes. */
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
      ? "The user can work in a smaller folder, raise checkpoints.max_store_mb, or set checkpoints.enabled to false."
      : "Allowing this lets the thread's later commands take that risk too.";
  return [
    lost.length > 0 && `Undo could not bring back ${names(lost)}: ${TOO_LARGE}`,
    gaps.length > 0 && `Undo could not bring back what a program destroys in ${names(gaps)}: ${failure ?? TOO_LARGE}`,
    gaps.length > 0 && !leavesSandbox(access) && outlook,
  ]
    .filter(Boolean)
    .join(" ");
}

/** One for each thread. */
export class Cautions {
  readonly #given = new WeakMap<Access, Caution>();
  readonly #agreedGaps = new Set<string>();

  /** What to tell the user before the call runs, if anything. `record` is not called for a call that only reads. */
  async check(
    access: Access,
    call: ChangePort,
    record: () => Promise<Recording>,
    pacing: Pacing,
  ): Promise<string | undefined> {
    const { confinement, approvalPolicy } = call;
    // With neither a sandbox nor questions, the call runs whatever is found.
    if (call.sandbox.type === "readOnly" || (confinement === null && approvalPolicy === "never")) return undefined;
    const caution: Caution = { lost: [], gaps: [], wasAsked: false };
    if (access.kind === "write" && access.paths.some(isLarge))
      caution.lost = (await record()).wouldLoseByEdit(access.paths);
    else if (access.kind === "command" && !onlyReads(access, confinement)) {
      const { mayDestroy, text } = Targets.of(access);
      if (text.isComplete && !mayDestroy) return undefined;
      const canPause = !access.escalate && (await canPauseWrites(confinement, call.cwd));
      // The sandbox keeps commands from hidden files.
      const canReach = (path: string): boolean => confinement === null || access.escalate || !call.isHidden(path);
      try {
        if (mayDestroy) caution.lost = await (await record()).wouldLose(access, canReach, { ...pacing, canPause });
        if (!canPause && !text.isComplete) caution.gaps = await (await record()).gaps(pacing);
      } catch (error) {
        if (canPause || call.signal.aborted) return undefined;
        [caution.gaps, caution.failure] = [[call.cwd], errorMessage(error)];
      }
      caution.gaps = caution.gaps.filter((path) => !this.#agreedGaps.has(path));
    }
    if (caution.lost.length + caution.gaps.length === 0) return undefined;
    this.#given.set(access, caution);
    return describe(caution, access, call);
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
}
