import type { CodexErrorInfo } from "@codex/protocol";

/** The `reason` of an error that had no text. */
export const NO_REASON = "no reason given";

export interface ModelErrorDetails {
  info: CodexErrorInfo;
  /** The provider's own words, without our advice. */
  reason?: string;
  /** The provider is short of capacity, which can last for minutes. */
  mayLast?: boolean;
  /** Which retry budget another attempt draws on. Unset where another attempt cannot help. */
  retry?: "request" | "stream";
  /** How long the provider asked us to wait. */
  retryAfterMs?: number;
  /** For a limit that lasts too long to retry: how long until it resets. */
  resetsInMs?: number;
  /** The provider answered 401, which a renewed token may cure. */
  isKeyRefused?: true;
  /** No answer of any kind came from the address. */
  isUnreachable?: true;
  /** Something answers at the address, but not this API. */
  isWrongPath?: true;
  /** The reply passed a limit on its size. Its calls must not run, and its text is not worth keeping. */
  isEndless?: true;
  /** The provider withheld the reply, or the rest of it. Its calls must not run. */
  isRefusal?: true;
  /** The reply ran into the limit on output. If it ends in a call, that call may lack its end and must not run. */
  isCut?: true;
  /** The images at the place in the request that the provider names. */
  imageUrls?: string[];
  /** The window that an overflow error names. */
  contextWindow?: number;
}

/** A failed model request. The message is for the user: it gives the cause and, where there is one, the way out. */
export class ModelError extends Error {
  readonly details: ModelErrorDetails;

  constructor(message: string, details: ModelErrorDetails = { info: "other" }) {
    super(message);
    this.details = details;
  }
}
