// Handles the request failures that a retry cannot fix.
import { ModelError } from "@codex/models";
import { errorMessage, type Pruning, withoutSignatures } from "@codex/protocol";
import type { AutoCompactor } from "../context/auto-compact.ts";
import { allImages } from "../context/prunings.ts";
import type { TurnContext } from "./context.ts";
import { waitToRetry } from "./retry-wait.ts";

/** Clocks differ, and a request that comes a moment early would be refused again. */
const RESET_SLACK_MS = 1000;
const UNAVAILABLE = ["usageLimitExceeded", "rateLimitExceeded", "modelNotFound"];

function rejectedPart(
  { details, message }: ModelError,
  { history }: TurnContext,
): { name: string; pruning: Pruning } | null {
  if (details.info !== "badRequest" && details.info !== "internalServerError") return null;
  const images = allImages(history.items);
  if (images.length > 0 && /image|vision|multimodal/i.test(message)) return { name: "images", pruning: { images } };
  const hasReasoning = history.items.some((item) => item.type === "reasoning" || withoutSignatures(item) !== item);
  const blamesReasoning = /encrypted|signature|`?thinking`? block|reasoning[ _](item|content)|type 'reasoning'/i.test(
    message,
  );
  return hasReasoning && blamesReasoning ? { name: "earlier reasoning", pruning: { reasoning: true } } : null;
}

export class Recovery {
  readonly #compactor: AutoCompactor;
  readonly #fallbacks: string[];
  readonly #dropped = new Set<string>();

  constructor(compactor: AutoCompactor, { config }: TurnContext) {
    this.#compactor = compactor;
    this.#fallbacks = [...(config.fallback_models ?? [])];
  }

  /** Returns the context in which to go on, or throws `error`. */
  async recover(error: unknown, context: TurnContext): Promise<TurnContext> {
    if (!(error instanceof ModelError)) throw error;
    const { turn, config, history } = context;
    const { info, resetsInMs, retry } = error.details;
    if (info === "contextWindowExceeded" && !this.#compactor.hasGivenUp) return this.#afterOverflow(error, context);

    const rejected = rejectedPart(error, context);
    if (rejected && !this.#dropped.has(rejected.name)) {
      this.#dropped.add(rejected.name);
      history.prune(rejected.pruning);
      turn.channel.warn(`Going on without the ${rejected.name}. ${error.message}`);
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
