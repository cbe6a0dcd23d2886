import type { Config } from "@codex/config";
import { type ModelProfile, replyReserve } from "@codex/models";
import { BYTES_PER_TOKEN } from "./tokens.ts";

const MARGIN = 0.05;
const COMPACT_AT = 0.85;
/** A window up to this size gets the brief prompt and few tools. */
const SMALL_WINDOW = 12_288;

/** The most that each source may take, as a share of the budget. */
const CAPS = { instructions: 0.25, toolDefinitions: 0.15, toolResult: 0.2, keptExchanges: 0.2, keptRequests: 0.1 };

export interface Budget {
  window: number;
  /** What a request may hold: the window, less the reply and a margin for wrong estimates. */
  tokens: number;
  compactAt: number;
  isSmall: boolean;
}

export function budgetOf(profile: ModelProfile, config: Config): Budget {
  const window = profile.contextWindow;
  const tokens = Math.floor(window * (1 - MARGIN)) - replyReserve(profile);
  const compactAt = Math.min(Math.floor(tokens * COMPACT_AT), config.model_auto_compact_token_limit || Infinity);
  return { window, tokens, compactAt, isSmall: window <= SMALL_WINDOW };
}

export function capTokens(budget: Budget, source: keyof typeof CAPS): number {
  return Math.floor(budget.tokens * CAPS[source]);
}

export function capBytes(budget: Budget, source: keyof typeof CAPS): number {
  return Math.floor(capTokens(budget, source) * BYTES_PER_TOKEN);
}
