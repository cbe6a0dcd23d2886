// A command that can write starts only after a whole search, so that every repository of the user's is protected by then.
import { type Confinement, unlessAborted } from "@codex/protocol";
import type { Repositories } from "./repositories.ts";

/** A command that only reads waits no longer than this. */
const READER_WAIT_MS = 250;
const SLOW_MS = 1500;

export interface SearchWait {
  /** True if the command is known only to read. */
  onlyReads: boolean;
  /** Each ends the wait with a `UserError`. */
  signals: AbortSignal[];
  /** Called again and again during a long wait. */
  onSlow(): void;
}

/**
 * Gives the confinement to run the command in. A reading command that skips the search can write nothing, since
 * a planted program may have taken its name.
 */
export async function afterSearch(
  repositories: Repositories,
  confinement: Confinement,
  wait: SearchWait,
): Promise<Confinement> {
  const readOnly = { ...confinement, writable: [] };
  if (wait.onlyReads && repositories.searchCostMs(confinement) > READER_WAIT_MS) return readOnly;
  const searched = repositories.searchWhole(confinement);
  // Beside a repository that cannot be protected, a command that can write is refused.
  const after = (): Confinement =>
    wait.onlyReads && repositories.nonUtf8In(confinement).length > 0 ? readOnly : confinement;
  if (!searched) return after();
  // The search's own timers do not keep the program from exiting, and this one does.
  let timer: NodeJS.Timeout | undefined;
  const chosen = new Promise<Confinement>((resolve) => {
    if (wait.onlyReads) timer = setTimeout(() => resolve(readOnly), READER_WAIT_MS);
    else timer = setInterval(() => wait.onSlow(), SLOW_MS);
    void searched.then(() => resolve(after()));
  });
  return unlessAborted(chosen, AbortSignal.any(wait.signals)).finally(() => clearTimeout(timer));
}
