import { canonical, findProject } from "@codex/config";
import { type FileEdit, unifiedDiff } from "@codex/tools";
import type { ActiveTurn } from "./active-turn.ts";

/** What a turn's edits add up to. */
export class TurnDiff {
  readonly #turn: ActiveTurn;
  readonly #cwd: string;
  /** Each file as the turn found it, and as it is now. */
  readonly #files = new Map<string, FileEdit>();
  /** Kept, so that an edit costs the diff of its own files only. */
  readonly #diffs = new Map<string, string>();

  constructor(turn: ActiveTurn, cwd: string) {
    this.#turn = turn;
    this.#cwd = cwd;
  }

  add(edits: FileEdit[]): void {
    if (edits.length === 0 || !this.#turn.channel.isHeard("turn/diff/updated")) return;
    const { root } = findProject(canonical(this.#cwd));
    for (const edit of edits) {
      const merged = { ...(this.#files.get(edit.path) ?? edit), after: edit.after };
      this.#files.set(edit.path, merged);
      this.#diffs.set(edit.path, unifiedDiff([merged], root));
    }
    const diff = [...this.#diffs.keys()].sort().map((path) => this.#diffs.get(path));
    this.#turn.notify("turn/diff/updated", { ...this.#turn.ref, diff: diff.join("") });
  }
}
