// Keeps a turn's requests within the budget.
import { ModelError } from "@codex/models";
import { isUsersOwn, pruned } from "@codex/protocol";
import { compactInTurn } from "../tasks/compact.ts";
import type { TurnContext } from "../turn/context.ts";
import { capTokens } from "./budget.ts";
import { bulkyOutputs, surplusImages } from "./prunings.ts";
import { requestTokens, usedTokens } from "./usage.ts";

const MAX_FUTILE_COMPACTIONS = 3;
/** Dropping output also drops the provider's cache, so it is done only where it buys this much room. */
const PRUNE_TARGET = 0.7;

/** True if dropping old tool output brings the request down to `goal`, in which case it is dropped. */
function dropOldOutput(context: TurnContext, goal: number, sparedTokens: number): boolean {
  const { history, usage, turn } = context;
  const outputs = bulkyOutputs(history.items, sparedTokens);
  if (outputs.length === 0 || usage.corrected(requestTokens(context, pruned(history.items, { outputs }))) > goal)
    return false;
  history.prune({ outputs });
  turn.channel.log("info", `Dropped ${outputs.length} old tool results.`);
  return true;
}

function hasCompactableHistory({ history, turn }: TurnContext): boolean {
  return history.items.some(
    (item) => item.type !== "message" || item.role === "assistant" || (isUsersOwn(item) && !turn.requests.has(item)),
  );
}

/** Counts the compactions in a row that did not help. */
export class AutoCompactor {
  #futile = 0;
  #stayedFull = false;

  get hasGivenUp(): boolean {
    return this.#futile > MAX_FUTILE_COMPACTIONS;
  }

  /** Call before each request. */
  async compactIfNeeded(context: TurnContext): Promise<void> {
    const { history, config, budget } = context;
    const images = surplusImages(history.items, config);
    if (images.length > 0) history.prune({ images });
    if (usedTokens(context) < budget.compactAt) return;
    if (
      dropOldOutput(context, budget.compactAt * PRUNE_TARGET, capTokens(budget, "keptExchanges")) ||
      !hasCompactableHistory(context)
    )
      return;
    await this.#compact(context, false);
    this.#stayedFull = usedTokens(context) >= budget.compactAt;
  }

  /** The provider has said that the request is too long, whatever we had estimated. */
  async afterOverflow(context: TurnContext, overflow: ModelError): Promise<void> {
    const used = usedTokens(context);
    if (dropOldOutput(context, Math.min(used, context.budget.compactAt) * PRUNE_TARGET, 0)) return;
    if (!hasCompactableHistory(context)) throw overflow;
    await this.#compact(context, true);
  }

  /** Call after each reply. */
  noteProgress(): void {
    if (!this.#stayedFull) this.#futile = 0;
    this.#stayedFull = false;
  }

  async #compact(context: TurnContext, hasOverflowed: boolean): Promise<void> {
    if (this.#futile++ === MAX_FUTILE_COMPACTIONS) {
      const message =
        `${MAX_FUTILE_COMPACTIONS} compactions in a row freed too little of the ${context.budget.window}-token window. ` +
        "Shorten the message or the instructions, or choose a model with a larger window.";
      throw new ModelError(message, { info: "contextWindowExceeded" });
    }
    await compactInTurn(context, { hasOverflowed });
  }
}
