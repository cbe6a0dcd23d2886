import { ModelError, type Price } from "@codex/models";
import { type ThreadTokenUsage, type TurnLimits, UserError } from "@codex/protocol";
import type { UsageMeter } from "../usage-meter.ts";

export function limitError(what: string): ModelError {
  return new ModelError(`The turn stopped at its limit of ${what}. Resume the thread to go on.`, {
    info: "sessionBudgetExceeded",
  });
}

const stepsError = (steps: number): ModelError => limitError(steps === 1 ? "1 step" : `${steps} steps`);

/** The limits that a client set on a turn. Requests for summaries and reviews count too. */
export class Limits {
  readonly #limits: TurnLimits;
  #requests = 0;

  constructor(limits: TurnLimits) {
    this.#limits = limits;
  }

  /** Throws if the turn may make no more requests. So the cost can pass its limit by one reply. */
  beforeRequest(usage: UsageMeter, model: string, price: Price | null): void {
    const { maxSteps, maxCostUsd } = this.#limits;
    if (maxSteps != null && this.#requests++ >= maxSteps) throw stepsError(maxSteps);
    if (maxCostUsd == null) return;
    if (!price) {
      throw new UserError(
        `The price of ${model} is unknown, so no limit on cost can be kept. Set price under [models."${model}"].`,
      );
    }
    if ((usage.current?.turnCostUsd ?? 0) >= maxCostUsd) throw limitError(`$${maxCostUsd}`);
  }

  /** Counts a sub-agent's request. Returns the error that is to end the turn, if a limit has been passed. */
  afterChildRequest({ turnCostUsd, turnCostBasis }: ThreadTokenUsage): Error | null {
    const { maxSteps, maxCostUsd } = this.#limits;
    if (maxSteps != null && this.#requests++ >= maxSteps) return stepsError(maxSteps);
    if (maxCostUsd == null) return null;
    if (turnCostBasis === "partial")
      return new UserError(
        "The price of a sub-agent's model is unknown, so no limit on cost can be kept. Set price under [models.NAME].",
      );
    return (turnCostUsd ?? 0) >= maxCostUsd ? limitError(`$${maxCostUsd}`) : null;
  }
}
