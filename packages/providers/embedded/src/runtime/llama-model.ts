// A GGUF file, loaded into llama.cpp, as a TextModel.
import { ModelError } from "@codex/models";
import { errorMessage, UserError } from "@codex/protocol";
import { type Job, trackProgress } from "../job.ts";
import {
  type ChatMessage,
  type Completion,
  type CompletionOptions,
  type TextModel,
  TOKEN_BREAK,
} from "../text-model.ts";
import type { LlamaModel, LlamaSequence, Token } from "./api.ts";
import type { Runtime } from "./load.ts";

/** The cache of a longer window would take more memory than a small model's weights. */
const DEFAULT_CONTEXT_WINDOW = 16_384;
const MIN_REPLY_TOKENS = 32;
/** A batch cannot be interrupted, so this bounds the wait after Ctrl-C. */
const PROMPT_BATCH_TOKENS = 64;
const PROMPT_TOKENS_WORTH_PROGRESS = 512;
const PENALISED_TOKENS = 64;
/** The most tokens that one character can be split over. */
const MAX_CHARACTER_TOKENS = 4;

export class LoadedModel implements TextModel {
  readonly parameterCount: number;
  readonly contextWindow: number;
  readonly specialTokens: readonly string[];
  readonly #runtime: Runtime;
  readonly #model: LlamaModel;
  readonly #sequence: LlamaSequence;
  readonly #template: InstanceType<Runtime["Template"]>;

  constructor(runtime: Runtime, model: LlamaModel, sequence: LlamaSequence, contextWindow: number) {
    const template = model.fileInfo.metadata.tokenizer?.chat_template;
    if (!template) throw new Error("it has no chat template, so it is not an instruction model");
    this.#template = new runtime.Template(template);
    this.#runtime = runtime;
    this.#model = model;
    this.#sequence = sequence;
    this.contextWindow = contextWindow;
    this.parameterCount = model.fileInsights.totalParameters;
    this.specialTokens = listSpecialTokens(model);
  }

  renderChat(messages: readonly ChatMessage[], variables: Record<string, unknown> = {}): string {
    const { bosString, eosString } = this.#model.tokens;
    const tokens = { bos_token: bosString ?? "", eos_token: eosString ?? "" };
    return this.#template.render({ ...variables, ...tokens, messages, add_generation_prompt: true });
  }

  async complete(prompt: string, options: CompletionOptions, job: Job): Promise<Completion> {
    const tokens = this.#tokenize(prompt);
    const room = this.contextWindow - tokens.length - 1;
    if (room < MIN_REPLY_TOKENS) throw this.#overflow(tokens.length);
    // The last token is always evaluated afresh, since that yields the first token of the reply.
    const cachedTokens = await this.#readPrompt(tokens.slice(0, -1), job);
    const output = await this.#generate(tokens, { ...options, maxTokens: Math.min(options.maxTokens, room) }, job);
    return { ...output, promptTokens: tokens.length, cachedTokens };
  }

  dispose(): Promise<void> {
    return this.#model.dispose();
  }

  #tokenize(prompt: string): Token[] {
    const tokens = prompt
      .split(TOKEN_BREAK)
      .flatMap((piece, index) => this.#model.tokenize(piece, true, index > 0 ? "trimLeadingSpace" : undefined));
    const { bos, shouldPrependBosToken } = this.#model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  #overflow(length: number): ModelError {
    const limit = this.#model.trainContextSize;
    const raise = limit > this.contextWindow ? `, or raise model_context_window (to ${limit} at most)` : "";
    return new ModelError(
      `The conversation takes ${length} tokens, which leaves no room for a reply in the model's window of ` +
        `${this.contextWindow}. Start a new thread with less text${raise}.`,
      { info: "contextWindowExceeded" },
    );
  }

  /** Brings the cache to hold exactly `tokens`, and returns how many of them it already had. */
  async #readPrompt(tokens: Token[], job: Job): Promise<number> {
    await this.#sequence.adaptStateToTokens(tokens, false);
    const cached = this.#sequence.nextTokenIndex;
    const fresh = tokens.length - cached;
    const isSlow = fresh >= PROMPT_TOKENS_WORTH_PROGRESS;
    const progress = isSlow ? trackProgress(job, "Reading the prompt", fresh, "steps") : undefined;
    for (let start = cached; start < tokens.length; start += PROMPT_BATCH_TOKENS) {
      job.signal.throwIfAborted();
      await this.#sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, start + PROMPT_BATCH_TOKENS));
      progress?.(this.#sequence.nextTokenIndex - cached);
    }
    return cached;
  }

  async #grammarState(source: string): Promise<object> {
    const grammar = await this.#runtime.llama.createGrammar({ grammar: source });
    return new this.#runtime.GrammarState({ model: this.#model, grammar });
  }

  async #generate(
    prompt: Token[],
    { grammar, maxTokens, ...listener }: CompletionOptions,
    job: Job,
  ): Promise<Pick<Completion, "text" | "truncated" | "outputTokens">> {
    const output: Token[] = [];
    // Only prose is discouraged from repeating itself: a tool's arguments often have to copy text exactly.
    const punishTokens = (): Token[] => output.slice(-PENALISED_TOKENS);
    const sampling = grammar
      ? { grammarEvaluationState: await this.#grammarState(grammar) }
      : { repeatPenalty: { punishTokens, maxPunishTokens: PENALISED_TOKENS, penalty: 1.05 } };

    let text = "";
    let decoded = 0;
    for await (const token of this.#sequence.evaluate(prompt.slice(-1), { temperature: 0, ...sampling })) {
      job.signal.throwIfAborted();
      if (output.length === maxTokens) return { text, truncated: true, outputTokens: output.length };
      output.push(token);
      const before = decoded === 0 ? prompt.slice(-3) : output.slice(Math.max(0, decoded - 3), decoded);
      const piece = this.#model.detokenize(output.slice(decoded), true, before);
      if (piece.endsWith("\uFFFD") && output.length - decoded < MAX_CHARACTER_TOKENS) continue;
      decoded = output.length;
      text += piece;
      if (listener.onText?.(piece) === false) break;
    }
    return { text, truncated: false, outputTokens: output.length };
  }
}

function listSpecialTokens(model: LlamaModel): string[] {
  const spellings: string[] = [];
  for (const token of model.iterateAllTokens()) {
    const { control, userDefined } = model.getTokenAttributes(token);
    if (control || userDefined) spellings.push(model.detokenize([token], true));
  }
  // Some vocabularies also list runs of white space here, which are ordinary text.
  return spellings.filter((spelling) => spelling.trim().length > 1);
}

export async function loadModel(runtime: Runtime, path: string, window: number | undefined): Promise<LoadedModel> {
  runtime.loggedErrors.length = 0;
  let model: LlamaModel | undefined;
  try {
    model = await runtime.llama.loadModel({ modelPath: path });
    const contextSize = Math.min(window ?? DEFAULT_CONTEXT_WINDOW, model.trainContextSize);
    const context = await model.createContext({ contextSize, threads: runtime.llama.maxThreads });
    return new LoadedModel(runtime, model, context.getSequence(), contextSize);
  } catch (error) {
    await model?.dispose();
    const cause = runtime.loggedErrors[0] ?? errorMessage(error);
    throw new UserError(
      `Cannot load the model ${path}: ${cause}. If the file is damaged, delete it and fetch it again. ` +
        "If memory is short, lower model_context_window or choose a smaller model.",
    );
  }
}
