import { findProject } from "@codex/config";
import { realPath } from "@codex/host";
import { CumulativeDiff, type FileEdit } from "@codex/tools";
import type { ActiveTurn } from "./active-turn.ts";

/** Tells clients what a turn's edits add up to. */
export class TurnDiff {
  readonly #turn: ActiveTurn;
  readonly #cwd: string;
  #diff: CumulativeDiff | null = null;

  constructor(turn: ActiveTurn, cwd: string) {
    this.#turn = turn;
    this.#cwd = cwd;
  }

  add(edits: FileEdit[]): void {
    if (edits.length === 0 || !this.#turn.channel.isHeard("turn/diff/updated")) return;
    this.#diff ??= new CumulativeDiff(findProject(realPath(this.#cwd)).root);
    this.#diff.add(edits);
    this.#turn.notify("turn/diff/updated", { ...this.#turn.ref, diff: this.#diff.text() });
  }
}
