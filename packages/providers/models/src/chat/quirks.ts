// Request rules that differ between servers. We learn a server's rule from its error, and send the request again.

const REFUSALS = {
  /** Many chat templates refuse two messages in a row from one role. */
  mergedRoles: /system (message|role|prompt)|roles must alternate/i,
  /** DeepSeek and Kimi want the field even in a reply that had no reasoning, or was another model's. */
  reasoningAlways: /reasoning_content.*(passed back|is missing)|missing .?reasoning_content/i,
  /** Groq and Cerebras send reasoning, and refuse to have it back. */
  reasoningNever:
    /reasoning_(content|details).*(unsupported|not permitted)|(unknown|extra).*reasoning_(content|details)/i,
  /** Gemini refuses the calls of another model, unless they say that they have no signature. */
  signedCalls: /missing a .?thought_signature/i,
};

export type Quirk = keyof typeof REFUSALS;

/** A quirk, other than those `known`, that would explain a server's error. */
export function newQuirkIn(message: string, known: ReadonlySet<Quirk>): Quirk | undefined {
  return (Object.keys(REFUSALS) as Quirk[]).find((quirk) => !known.has(quirk) && REFUSALS[quirk].test(message));
}
