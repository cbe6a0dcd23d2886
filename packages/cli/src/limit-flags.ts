import type { TurnLimits } from "@codex/protocol";
import { type Command, InvalidArgumentError } from "commander";

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const MAX_TIMEOUT_MS = 24 * 24 * 3_600_000;

export interface LimitFlags {
  maxSteps?: number;
  maxCost?: number;
  timeout?: number;
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

function dollars(text: string): number {
  const amount = /^\$?[\d.]+$/.test(text) ? Number(text.replace("$", "")) : 0;
  if (!(amount > 0)) throw new InvalidArgumentError("Give US dollars above 0, such as 2.50.");
  return amount;
}

function milliseconds(text: string): number {
  const [, amount, unit = "s"] = /^([\d.]+)(ms|s|m|h)?$/.exec(text.toLowerCase()) ?? [];
  const ms = Number(amount) * (UNIT_MS[unit] ?? 0);
  if (!(ms > 0 && ms <= MAX_TIMEOUT_MS))
    throw new InvalidArgumentError("Give seconds, or a time such as 10m or 2h, of up to 24 days.");
  return ms;
}

export function withLimitFlags(command: Command): Command {
  return command
    .option("--max-steps <count>", "fail after this many requests to the model", wholeNumber)
    .option("--max-cost <dollars>", "fail once the run has cost this much", dollars)
    .option("--timeout <time>", "fail after this long, in seconds or as 10m or 2h", milliseconds);
}

export function turnLimits({ maxSteps, maxCost, timeout }: LimitFlags): TurnLimits {
  return { maxSteps, maxCostUsd: maxCost, timeoutMs: timeout };
}
