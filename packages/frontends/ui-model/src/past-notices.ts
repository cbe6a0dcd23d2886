import type { OpenedThread, PlacedNotice, ThreadItem, Turn } from "@codex/protocol";

/** The notices that a thread had when it was opened, for a front end that replays its turns. */
export class PastNotices {
  readonly #byTurn = new Map<string | null, PlacedNotice[]>();

  constructor({ notices = [] }: Pick<OpenedThread, "notices">) {
    for (const notice of notices) {
      const ofTurn = this.#byTurn.get(notice.turnId) ?? [];
      ofTurn.push(notice);
      this.#byTurn.set(notice.turnId, ofTurn);
    }
  }

  get beforeFirstTurn(): PlacedNotice[] {
    return this.#byTurn.get(null) ?? [];
  }

  /** Those that came between the end of `turn` and the next one. */
  after({ id }: Turn): PlacedNotice[] {
    return this.#byTurn.get(id)?.filter(({ isAfterTurn }) => isAfterTurn) ?? [];
  }

  /** A turn's items, with its notices among them. */
  *mergedInto({ id, items }: Turn): Generator<ThreadItem | PlacedNotice> {
    let given = 0;
    for (const notice of this.#byTurn.get(id) ?? []) {
      if (notice.isAfterTurn) continue;
      yield* items.slice(given, notice.itemsBefore);
      given = notice.itemsBefore;
      yield notice;
    }
    yield* items.slice(given);
  }
}
