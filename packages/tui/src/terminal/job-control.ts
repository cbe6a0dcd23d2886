// Signals that concern the shell's whole job, and not our process alone.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** The terminal sends Ctrl+C and Ctrl+\ to the whole job, also when they are meant for an editor that we wait for. */
export function ignoreKeyboardSignals(): () => void {
  const ignore = (): void => {};
  const held = (["SIGINT", "SIGQUIT"] as const).map((signal) => ({ signal, listeners: process.listeners(signal) }));
  for (const { signal, listeners } of held) {
    process.on(signal, ignore);
    for (const listener of listeners) process.off(signal, listener);
  }
  return () => {
    for (const { signal, listeners } of held) {
      for (const listener of listeners) process.on(signal, listener);
      process.off(signal, ignore);
    }
  };
}

function groupAsText(): string | undefined {
  if (process.platform !== "linux") {
    // Suspending is synchronous, so that nothing is drawn meanwhile. It cannot wait for execa to load.
    return execFileSync("/bin/ps", ["-o", "pgid=", "-p", String(process.pid)], { encoding: "utf8" });
  }
  const stat = readFileSync("/proc/self/stat", "latin1");
  const [_state, _parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return group;
}

/** Null where it is unknown, or is that of a container's first process, which is no shell's job. */
export function ownProcessGroup(): number | null {
  try {
    const group = Number(groupAsText());
    return group > 1 ? group : null;
  } catch {
    return null;
  }
}
