// Handles the request failures that a retry cannot fix.
import { ModelError, NO_REASON, windowByFigures } from "@codex/models";
import { errorMessage, withoutSignatures } from "@codex/protocol";
import type { AutoCompactor } from "../context/auto-compact.ts";
import { usedTokens } from "../context/usage.ts";
import type { TurnContext } from "./context.ts";
import { ImageTrials } from "./image-trials.ts";
import { waitToRetry } from "./retry-wait.ts";

/** Clocks differ, and a request that comes a moment early would be refused again. */
const RESET_SLACK_MS = 1000;
const UNAVAILABLE = ["usageLimitExceeded", "rateLimitExceeded", "modelNotFound"];

/** Reasoning from another account, or from before a provider changed its keys, cannot be told from our own ahead. */
function blamesReasoning({ details }: ModelError, { history }: TurnContext): boolean {
  const words = /encrypted|signature|`?thinking`? block|reasoning[ _](item|content)|type 'reasoning'/i;
  return (
    words.test(details.reason ?? "") &&
    history.items.some((item) => item.type === "reasoning" || withoutSignatures(item) !== item)
  );
}

/** The error as an overflow, if it is one: by its words, by its figures, or by having no words for a large request. */
function asOverflow(error: ModelError, context: TurnContext): ModelError | null {
  const { info, reason = "" } = error.details;
  if (info === "contextWindowExceeded") return error;
  if (info !== "badRequest") return null;
  const used = usedTokens(context);
  const contextWindow = windowByFigures(reason, used);
  const isUnexplained = reason === NO_REASON && used > context.budget.compactAt / 2;
  return contextWindow || isUnexplained
    ? new ModelError(error.message, { info: "contextWindowExceeded", contextWindow })
    : null;
}

export class Recovery {
  readonly #compactor: AutoCompactor;
  readonly #fallbacks: string[];
  readonly #images = new ImageTrials();
  #droppedReasoning = false;

  constructor(compactor: AutoCompactor, { config }: TurnContext) {
    this.#compactor = compactor;
    this.#fallbacks = [...(config.fallback_models ?? [])];
  }

  /** Call when the provider has taken a request. */
  noteAccepted(context: TurnContext): void {
    this.#images.confirm(context);
  }

  /** Returns the context in which to go on, or throws `error`. */
  async recover(error: unknown, context: TurnContext): Promise<TurnContext> {
    if (!(error instanceof ModelError)) throw error;
    const { turn, config, history } = context;
    const { info, resetsInMs, retry } = error.details;
    const isRejection = info === "badRequest" || info === "internalServerError";
    if (isRejection && this.#images.tryWithout(error, context)) return context;
    const overflow = this.#compactor.hasGivenUp ? null : asOverflow(error, context);
    if (overflow) return this.#afterOverflow(overflow, context);
    if (isRejection && !this.#droppedReasoning && blamesReasoning(error, context)) {
      this.#droppedReasoning = true;
      history.prune({ reasoning: true });
      turn.channel.warn(`Going on without the earlier reasoning. ${error.message}`);
      return context;
    }

    const isUnavailable = retry !== undefined || (typeof info === "string" && UNAVAILABLE.includes(info));
    const fallback = isUnavailable ? await this.#nextFallback(error, context) : null;
    if (fallback) return fallback;
    if (!config.wait_for_rate_limit || resetsInMs === undefined) throw error;
    await waitToRetry(turn, error, "Waiting for the limit to reset.", Math.max(resetsInMs, 0) + RESET_SLACK_MS);
    return context;
  }

  async #afterOverflow(error: ModelError, context: TurnContext): Promise<TurnContext> {
    const named = error.details.contextWindow;
    const learned = named && named < context.budget.window ? await context.withWindow(named) : context;
    await this.#compactor.afterOverflow(learned, error);
    return learned;
  }

  async #nextFallback(cause: ModelError, context: TurnContext): Promise<TurnContext | null> {
    const { channel } = context.turn;
    for (let name = this.#fallbacks.shift(); name !== undefined; name = this.#fallbacks.shift()) {
      try {
        const next = await context.withModel(name);
        channel.warn(`Going on with ${name} for the rest of this turn. ${cause.message}`);
        return next;
      } catch (error) {
        channel.warn(`The fallback model ${name} cannot be used. ${errorMessage(error)}`);
      }
    }
    return null;
  }
}
