import { setTimeout as sleep } from "node:timers/promises";

/** Waits for a state that sends no event, such as a file appearing, and returns the first truthy result of `check`. */
export async function until<T>(check: () => T, what: string, timeoutMs = 15_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs;
  while (Date.now() < deadline) {
    const value = check();
    if (value) return value;
    await sleep(10);
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
