import type { ModelError } from "./model-error.ts";
import type { Provider } from "./providers.ts";

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 20_000;
/** With the backoff, about five minutes. */
const PATIENT_RETRIES = 20;

export interface Retry {
  delayMs: number;
  /** Counting from 1. */
  number: number;
  limit: number;
}

/**
 * When to try again after `retriesSoFar` retries in a row, or null to give up. An overload is waited out, unless the user
 * has set a limit or another model can take over.
 */
export function planRetry(
  error: ModelError,
  retriesSoFar: number,
  provider: Provider,
  hasFallback = false,
): Retry | null {
  const { retry, retryAfterMs, mayLast } = error.details;
  if (retry === undefined) return null;
  const { requestMaxRetries, streamMaxRetries } = provider;
  // A request that fails is a stream that fails too, so it may draw on the larger budget.
  const usual = retry === "request" ? Math.max(requestMaxRetries, streamMaxRetries) : streamMaxRetries;
  const limit = mayLast && !provider.hasRetryLimit && !hasFallback ? PATIENT_RETRIES : usual;
  if (retriesSoFar >= limit) return null;
  const jitter = 0.9 + Math.random() * 0.2;
  const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** retriesSoFar, MAX_DELAY_MS) * jitter;
  return { delayMs: retryAfterMs ?? backoffMs, number: retriesSoFar + 1, limit };
}
