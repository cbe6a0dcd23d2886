// One copy of each model for all the threads of a process. They take turns with it, and it is freed when the last one releases it.
import { unlessAborted } from "@codex/protocol";
import type { Job } from "./job.ts";
import type { TextModel } from "./text-model.ts";

type DisposableModel = TextModel & { dispose(): Promise<void> };

interface Entry {
  holders: number;
  model?: DisposableModel;
  /** Settles when all the work that has been queued so far is over. It never rejects. */
  idle: Promise<unknown>;
}

export interface ModelLease {
  /** Runs `work` when the model is free, loading it first if need be. */
  use<T>(job: Job, work: (model: TextModel) => Promise<T>): Promise<T>;
  release(): Promise<void>;
}

const entries = new Map<string, Entry>();

export function leaseModel(key: string, load: () => Promise<DisposableModel>): ModelLease {
  const entry = entries.get(key) ?? { holders: 0, idle: Promise.resolve() };
  entries.set(key, entry);
  entry.holders++;
  return {
    use(job, work) {
      const before = entry.idle;
      const result = unlessAborted(before, job.signal).then(async () => {
        job.signal.throwIfAborted();
        entry.model ??= await load();
        return work(entry.model);
      });
      entry.idle = Promise.allSettled([before, result]).then(() => undefined);
      return result;
    },
    async release() {
      if (--entry.holders > 0) return;
      entries.delete(key);
      await entry.idle;
      await entry.model?.dispose();
    },
  };
}
