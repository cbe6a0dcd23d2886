// The part of node-llama-cpp and @huggingface/jinja that we use. They are installed on first use, and having them as
// development dependencies only for their types would add their native builds to every fresh clone.

export type Token = number;

export interface LlamaModule {
  getLlama(options: {
    gpu: "metal" | false;
    build: "never";
    skipDownload: true;
    progressLogs: false;
    debug: false;
    logLevel: "error";
    logger: (level: string, message: string) => void;
  }): Promise<Llama>;
  LlamaGrammarEvaluationState: new (options: { model: LlamaModel; grammar: object }) => object;
}

export interface Llama {
  readonly cpuMathCores: number;
  maxThreads: number;
  loadModel(options: { modelPath: string; loadSignal?: AbortSignal }): Promise<LlamaModel>;
  createGrammar(options: { grammar: string }): Promise<object>;
}

export interface LlamaModel {
  readonly trainContextSize: number;
  readonly fileInfo: { metadata: { tokenizer?: { chat_template?: string } } };
  readonly fileInsights: { totalParameters: number };
  readonly tokens: {
    bos: Token | null;
    bosString: string | null;
    eosString: string | null;
    shouldPrependBosToken: boolean;
  };
  tokenize(text: string, specialTokens: boolean, options?: "trimLeadingSpace"): Token[];
  detokenize(tokens: readonly Token[], specialTokens: boolean, lastTokens?: readonly Token[]): string;
  iterateAllTokens(): Iterable<Token>;
  getTokenAttributes(token: Token): { control: boolean; userDefined: boolean };
  createContext(options: { contextSize: number; threads: number }): Promise<{ getSequence(): LlamaSequence }>;
  /** Frees its contexts too. */
  dispose(): Promise<void>;
}

export interface LlamaSequence {
  readonly nextTokenIndex: number;
  /** Drops the cached tokens from the first that differs. */
  adaptStateToTokens(tokens: Token[], allowShift: false): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: Token[]): Promise<void>;
  evaluate(
    tokens: Token[],
    options: {
      temperature: number;
      grammarEvaluationState?: object;
      repeatPenalty?: { punishTokens: () => Token[]; maxPunishTokens: number; penalty: number };
    },
  ): AsyncIterable<Token>;
}

export interface JinjaModule {
  Template: new (source: string) => { render(variables: Record<string, unknown>): string };
}
