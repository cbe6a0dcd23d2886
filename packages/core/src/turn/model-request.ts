import { fittedEffort, type ModelRequest, replyReserve } from "@codex/models";
import { DROPPED_IMAGE, type HistoryItem, mapParts } from "@codex/protocol";
import { usedTokens } from "../context/usage.ts";
import { requestPrefix } from "../prompt/prefix.ts";
import type { RequestContext } from "./context.ts";

/** Of the window, for wrong estimates. */
const MARGIN = 0.1;

const itemsWithoutImages = new WeakMap<HistoryItem, HistoryItem>();

/** The history keeps its images, in case the thread later returns to a model with vision. */
function withoutImages(item: HistoryItem): HistoryItem {
  const note = { type: "input_text", text: "[An image, which you cannot see.]" } as const;
  const textOnly =
    itemsWithoutImages.get(item) ?? mapParts(item, (part) => (part.type === "input_image" ? note : part));
  itemsWithoutImages.set(item, textOnly);
  return textOnly;
}

function inputOf({ turn, settings, history, profile }: RequestContext): HistoryItem[] {
  const { omittedImages } = turn;
  const items = history.masked;
  if (!profile.supportsVision) {
    const input = items.map(withoutImages);
    if (input.some((item, index) => item !== items[index]))
      turn.channel.warnOnce(`${settings.model} cannot see images, so they are left out.`);
    return input;
  }
  if (omittedImages.size === 0) return items;
  const note = { type: "input_text", text: DROPPED_IMAGE } as const;
  return items.map((item) =>
    mapParts(item, (part) => (part.type === "input_image" && omittedImages.has(part.image_url) ? note : part)),
  );
}

/** The budget keeps only so much free for a reply, but while more is free the model may use it. */
function replyTokens(context: RequestContext): number {
  const { profile } = context;
  const free = Math.floor(profile.contextWindow * (1 - MARGIN)) - usedTokens(context);
  return Math.max(replyReserve(profile), Math.min(profile.outputLimit, free));
}

export function modelRequest(context: RequestContext): ModelRequest {
  const { config, settings, outputSchema, profile } = context;
  const { instructions, tools, cacheKey } = requestPrefix(context);
  const { defaultEffort, acceptsVerbosity } = profile.traits;
  const effort = fittedEffort(settings.effort ?? defaultEffort, profile.efforts);
  const summary = settings.summary === "none" ? undefined : (settings.summary ?? undefined);
  return {
    model: settings.model,
    instructions,
    input: inputOf(context),
    tools,
    webSearch: context.tools.webSearch,
    cacheKey,
    reasoning: effort || summary ? { effort, summary } : undefined,
    verbosity: acceptsVerbosity ? config.model_verbosity : undefined,
    serviceTier: settings.serviceTier ?? undefined,
    outputSchema,
    contextWindow: profile.contextWindow,
    replyTokens: replyTokens(context),
    tuning: profile.tuning,
  };
}
