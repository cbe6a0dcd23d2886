// Ctrl+Z stops this process, and not the commands that it has started in sessions of their own.

/** Runs just before this process stops, and gives what to run once it goes on. */
type Preparation = () => () => void;

const preparations = new Set<Preparation>();

/** Stops `target`, which is this process or its group, and returns once it has been continued. */
export function suspendProcess(target: number = process.pid): void {
  const resumptions = [...preparations].map((prepare) => prepare());
  const listeners = process.listeners("SIGTSTP");
  // With no listener the signal stops the process, unless there is no shell to wake it again.
  process.removeAllListeners("SIGTSTP");
  try {
    process.kill(target, "SIGTSTP");
  } finally {
    for (const listener of listeners) process.on("SIGTSTP", listener);
    for (const resume of resumptions) resume();
  }
}

/** Any other listener has to call `suspendProcess` itself. */
function onSignal(): void {
  if (process.listenerCount("SIGTSTP") === 1) suspendProcess();
}

/** Gives a function that takes `prepare` off again. */
export function beforeSuspend(prepare: Preparation): () => void {
  if (preparations.size === 0) process.on("SIGTSTP", onSignal);
  preparations.add(prepare);
  return () => {
    if (preparations.delete(prepare) && preparations.size === 0) process.off("SIGTSTP", onSignal);
  };
}
