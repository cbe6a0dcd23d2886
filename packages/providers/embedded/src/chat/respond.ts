// One step of a conversation: free text until the model starts a call, then the call's name and arguments by grammar.
import { ModelError, type ModelRequest } from "@codex/models";
import {
  addUsage,
  callableTools,
  newId,
  type TokenUsage,
  tokenUsage,
  textMessage,
  type ToolSpec,
} from "@codex/protocol";
import { type Job, notify } from "../job.ts";
import { type Completion, isSmall, type TextModel } from "../text-model.ts";
import { CALL_START, CALL_TAG, callHead } from "./call-format.ts";
import { jsonGrammar, literal } from "./json-grammar.ts";
import { type Call, callsThisTurn, endsInLoop, isRepeatedCall } from "./loop-guard.ts";
import { buildPrompt } from "./prompt.ts";
import { constrainCall } from "./constrain-call.ts";
import { replyBeforeCall, type ReplyPiece, ReplyReader } from "./reply-reader.ts";

const LIMITS = {
  small: { replyTokens: 1024, callsPerTurn: 16 },
  large: { replyTokens: 4096, callsPerTurn: 200 },
};

/** Any text that does not start with a tag. */
const PROSE_GRAMMAR = String.raw`root ::= [^<\x00-\x20] [^\x00]*`;

class Step {
  usage: TokenUsage = tokenUsage();
  readonly #model: TextModel;
  /** Its tools are those that can be called, including any that the history defines. */
  readonly #request: ModelRequest;
  readonly #job: Job;
  readonly #prompt: string;
  readonly #limits: typeof LIMITS.small;

  constructor(model: TextModel, request: ModelRequest, job: Job) {
    this.#model = model;
    this.#request = { ...request, tools: callableTools(request.tools, request.input) };
    this.#job = job;
    this.#prompt = buildPrompt(model, request);
    this.#limits = isSmall(model) ? LIMITS.small : LIMITS.large;
  }

  async run(): Promise<void> {
    const upToCall = await this.#speak(this.#prompt, { mayCall: this.#request.tools.length > 0 });
    if (upToCall === undefined) return;
    const call = await this.#attemptCall(upToCall);
    if ("objection" in call) {
      notify(this.#job, `The model ${call.objection}, so it was made to answer instead.`);
      await this.#speak(upToCall, { mayCall: false });
    } else {
      this.#job.emit({ type: "item", item: { type: "function_call", call_id: `call_${newId()}`, ...call } });
    }
  }

  /** `onText` returns false to stop. Text that is stopped for repeating itself counts as truncated. */
  async #complete(prompt: string, grammar?: string, onText?: (text: string) => boolean): Promise<Completion> {
    let written = "";
    let isLooping = false;
    const listener = (text: string): boolean => {
      written += text;
      isLooping = endsInLoop(written);
      return (onText?.(text) ?? true) && !isLooping;
    };
    const maxTokens = this.#request.tuning?.maxOutputTokens ?? this.#limits.replyTokens;
    const options = { grammar, maxTokens, onText: listener };
    const completion = await this.#model.complete(prompt, options, this.#job);
    // A step's later completions only carry on from its first, so the prompt counts once.
    const input = { inputTokens: completion.promptTokens, cachedInputTokens: completion.cachedTokens };
    const counts = { ...(this.usage.inputTokens === 0 ? input : {}), outputTokens: completion.outputTokens };
    this.usage = addUsage(this.usage, tokenUsage(counts));
    return { ...completion, truncated: completion.truncated || isLooping };
  }

  #replyGrammar(mayCall: boolean): string | undefined {
    const { outputSchema, tools } = this.#request;
    if (outputSchema) {
      return jsonGrammar(outputSchema, (json) => (mayCall ? `${json} | ${literal(CALL_TAG)}` : json)).grammar;
    }
    return mayCall || tools.length === 0 ? undefined : PROSE_GRAMMAR;
  }

  /** Streams the message that goes on from `start`. If a call follows it, returns the prompt and the reply up to that call. */
  async #speak(start: string, { mayCall }: { mayCall: boolean }): Promise<string | undefined> {
    const { outputSchema, tools } = this.#request;
    const grammar = this.#replyGrammar(mayCall);
    // A grammar leaves no room for thoughts, so those that the template opens are closed at once.
    const prompt = grammar ? start.replace(/<think>\s*$/, "<think>\n\n</think>\n\n") : start;
    const reader = new ReplyReader(prompt, tools.length > 0);
    const ids = { thought: `rs_${newId()}`, text: `msg_${newId()}` };
    const forward = ({ kind, text: delta }: ReplyPiece): void => {
      if (kind === "text") this.#job.emit({ type: "textDelta", id: ids.text, delta });
      else this.#job.emit({ type: "reasoningDelta", id: ids.thought, delta, part: "content", index: 0 });
    };
    const completion = await this.#complete(prompt, grammar, (chunk) => {
      // Once a JSON answer has begun, a tag can only be text within one of its strings.
      if (outputSchema && reader.text !== "") reader.ignoreCalls();
      reader.push(chunk).forEach(forward);
      return !reader.wantsCall;
    });
    reader.end().forEach(forward);

    if (completion.truncated && outputSchema) {
      throw new ModelError("The model did not finish its JSON answer. Use a simpler schema or a larger model.");
    }
    if (reader.thought) {
      const content = [{ type: "reasoning_text", text: reader.thought }];
      this.#job.emit({ type: "item", item: { type: "reasoning", id: ids.thought, summary: [], content } });
    }
    if (reader.text) this.#job.emit({ type: "item", item: { ...textMessage("assistant", reader.text), id: ids.text } });
    if (completion.truncated) notify(this.#job, "The reply was cut off: it was too long, or kept repeating itself.");
    return mayCall && reader.wantsCall ? prompt + replyBeforeCall(completion.text) : undefined;
  }

  async #attemptCall(prompt: string): Promise<Call | { objection: string }> {
    const { input, tools } = this.#request;
    const earlier = callsThisTurn(input);
    if (earlier.length >= this.#limits.callsPerTurn) return { objection: `made ${earlier.length} calls in one turn` };
    const wanted = await this.#chooseTool(prompt);
    const { name, parameters } = isSmall(this.#model) ? constrainCall(wanted, tools, input) : wanted;
    // The call's own closing brace belongs here: `"}}` is one token, and a model that is denied it adds a parameter.
    const { grammar } = jsonGrammar(parameters, (json) => `" " ${json} "}"`);
    const completion = await this.#complete(prompt + callHead(name), grammar);
    if (completion.truncated) return { objection: `could not finish its call to ${name}` };
    const call = { name, arguments: completion.text.slice(0, -1).trim() };
    return isRepeatedCall(earlier, call) ? { objection: `was repeating a call to ${name}` } : call;
  }

  async #chooseTool(prompt: string): Promise<ToolSpec> {
    const { tools } = this.#request;
    // Each name is spelled as far as its token would run in a call that the model wrote freely.
    const spell = ({ name }: ToolSpec): string => ` ${JSON.stringify(name)},`;
    const grammar = `root ::= ${tools.map((tool) => literal(spell(tool))).join(" | ")}`;
    const { text } = await this.#complete(prompt + CALL_START, grammar);
    const tool = tools.find((candidate) => spell(candidate) === text);
    if (tool) return tool;
    throw new ModelError("The model's window ended in the middle of a tool call. Start a new thread.", {
      info: "contextWindowExceeded",
    });
  }
}

/** Emits the model's next message and tool call, and returns what they cost. */
export async function respond(model: TextModel, request: ModelRequest, job: Job): Promise<TokenUsage> {
  const step = new Step(model, request, job);
  await step.run();
  return step.usage;
}
