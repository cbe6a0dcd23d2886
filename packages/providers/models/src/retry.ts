import type { ModelError } from "./model-error.ts";
import type { Provider } from "./providers.ts";

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 20_000;

export interface Retry {
  delayMs: number;
  /** Counting from 1. */
  number: number;
  limit: number;
}

/** When to try again after `retriesSoFar` retries in a row, or null to give up. */
export function planRetry(error: ModelError, retriesSoFar: number, provider: Provider): Retry | null {
  const { retry, retryAfterMs } = error.details;
  if (retry === undefined) return null;
  const { requestMaxRetries, streamMaxRetries } = provider;
  // A request that fails is a stream that fails too, so it may draw on the larger budget.
  const limit = retry === "request" ? Math.max(requestMaxRetries, streamMaxRetries) : streamMaxRetries;
  if (retriesSoFar >= limit) return null;
  const jitter = 0.9 + Math.random() * 0.2;
  const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** retriesSoFar, MAX_DELAY_MS) * jitter;
  return { delayMs: retryAfterMs ?? backoffMs, number: retriesSoFar + 1, limit };
}
