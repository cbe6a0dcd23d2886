import type { Row } from "./results.ts";
import type { Scenario } from "./scenario.ts";

/** What an agent did with a scenario. Null stands for what it does not report. */
export interface Observation {
  reply: string;
  error: string | null;
  itemTypes: string[] | null;
  /** The names of the tools that it called. */
  actions: string[] | null;
  toolCalls: { made: number; failed: number } | null;
  maxInputTokens: number | null;
  usage: Row["usage"];
  costUsd: number | null;
  trajectory: unknown[];
}

export type Agent = (scenario: Scenario, cwd: string, signal: AbortSignal) => Promise<Observation>;

export const NOTHING_SEEN: Observation = {
  reply: "",
  error: null,
  itemTypes: null,
  actions: null,
  toolCalls: null,
  maxInputTokens: null,
  usage: null,
  costUsd: null,
  trajectory: [],
};
