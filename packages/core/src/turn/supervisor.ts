// Sends back a reply that neither works nor answers, and stops a model that gets nowhere.
import { ModelError } from "@codex/models";
import { type HistoryItem, isToolCall, textMessage, textOf, UserError } from "@codex/protocol";
import { isToolName } from "@codex/tools";
import type { History } from "../history.ts";
import type { StepContext } from "./context.ts";
import { RepeatCounter } from "./repeats.ts";
import { step } from "./step.ts";
import { answerIn } from "./thoughts.ts";
import { hasWrittenCall } from "./written-call.ts";

const MAX_SLIPS_IN_A_ROW = 3;
const DEFAULT_REPEAT_LIMIT = 10;
const REPEATS_BEFORE_NOTE = 2;

const SLIPS = {
  empty: {
    note: "Your reply arrived empty. Call one of your tools by its exact name, or answer in words.",
    failure: "sent an empty reply",
    advice: "Send a message to try again, or choose another model.",
  },
  reasoning: {
    note: "Your reply held only reasoning, which is no answer and runs nothing. Call a tool, or answer in words.",
    failure: "sent reasoning with no answer",
    advice: "Send a message to try again, or choose another model.",
  },
  writtenCall: {
    note: "Your reply has a tool call written as text, so nothing ran. Make it as a real tool call. If it was an example for the user, put it in a code block and go on in words after it.",
    failure: "wrote a tool call as text",
    advice: "Check that its server is set up to parse this model's tool calls, or choose another model.",
  },
  cut: {
    note: "Your reply was cut off at the output limit. Go on in smaller steps: write a long file in several calls, and if this was your answer, give it again whole and shorter.",
    failure: "was cut off at its output limit",
    advice: "Ask for less at once, or raise max_output_tokens for the model.",
  },
};
type Slip = keyof typeof SLIPS;

const REPEAT_NOTE =
  "You are repeating calls that give the same results as before. Work out why from those results and try something else, or tell the user what blocks you. If you go on repeating, the turn is stopped.";

/** Tells the model why it is asked again. */
export function sendBack(history: History, reason: string): void {
  history.add(textMessage("user", `<not_done_yet>\n${reason}\n</not_done_yet>`));
}

function slipIn(items: readonly HistoryItem[], { tools, outputSchema }: StepContext): Slip | null {
  const messages = items.flatMap((item) =>
    item.type === "message" && item.role === "assistant" ? [textOf(item.content, "")] : [],
  );
  const answer = messages.map(answerIn).findLast((text) => text.trim() !== "");
  if (answer === undefined)
    return items.some(({ type }) => type === "reasoning") || messages.join("").trim() ? "reasoning" : "empty";
  if (tools.offered.length === 0 || (outputSchema && answer.trimStart().startsWith("{"))) return null;
  return hasWrittenCall(answer, (name) => isToolName(name, tools.registry.names())) ? "writtenCall" : null;
}

/** Watches the steps that answer one request of the user. */
export class Supervisor {
  readonly #repeats = new RepeatCounter();
  #slips = 0;

  /** Makes one step. True if the model has more to do. Throws if it is to be stopped. */
  async step(context: StepContext): Promise<boolean> {
    const { turn, history, profile } = context;
    if (profile.traits.followsScript) return step(context);
    const start = history.items.length;
    let hasMore: boolean;
    try {
      hasMore = await step(context);
    } catch (error) {
      if (!(error instanceof ModelError && error.details.isCut)) throw error;
      return this.#sendBack("cut", context);
    }
    if (turn.signal.aborted) return hasMore;
    const items = history.items.slice(start);
    const slip = hasMore || items.some(isToolCall) ? null : slipIn(items, context);
    if (slip) return this.#sendBack(slip, context);
    this.#slips = 0;
    this.#checkRepeats(items, context);
    return hasMore;
  }

  #sendBack(slip: Slip, { turn, history, settings }: StepContext): true {
    const { note, failure, advice } = SLIPS[slip];
    if (++this.#slips >= MAX_SLIPS_IN_A_ROW && turn.queued.length === 0)
      throw new UserError(
        `${settings.model} ${failure}, and has failed to reply ${this.#slips} times in a row. ${advice}`,
      );
    turn.channel.notice({ level: "info", message: `The model ${failure}, so it is asked again.` });
    sendBack(history, note);
    return true;
  }

  #checkRepeats(items: readonly HistoryItem[], { turn, history, settings, config }: StepContext): void {
    const limit = config.repeat_limit ?? DEFAULT_REPEAT_LIMIT;
    const before = this.#repeats.count;
    this.#repeats.add(items);
    const { count } = this.#repeats;
    if (limit === 0 || count <= before || turn.queued.length > 0) return;
    if (count >= limit) {
      throw new UserError(
        `${settings.model} was stopped for repeating the same calls with the same results ${count} times. Tell it what to try instead, or raise repeat_limit.`,
      );
    }
    if (count === REPEATS_BEFORE_NOTE || count === limit - 1) sendBack(history, REPEAT_NOTE);
  }
}
