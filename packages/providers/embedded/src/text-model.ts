import type { Job } from "./job.ts";

/** A prompt may hold this character, which is dropped and keeps the text around it from being read as one token. */
export const TOKEN_BREAK = "\uFDD0";

export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface CompletionOptions {
  maxTokens: number;
  /** A grammar in llama.cpp's GBNF notation, which the text must follow. */
  grammar?: string;
  /** Takes the text as it comes, and returns false to stop. */
  onText?(text: string): boolean;
}

export interface Completion {
  text: string;
  /** It was stopped by `maxTokens` or by the end of the context window. */
  truncated: boolean;
  promptTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

/** A loaded model, as the chat code sees it. It serves one completion at a time. */
export interface TextModel {
  readonly parameterCount: number;
  readonly contextWindow: number;
  /** The spellings of the tokens that give a prompt its structure, such as `<|im_end|>`. */
  readonly specialTokens: readonly string[];
  /** Fills the model's own chat template, up to the start of its reply. */
  renderChat(messages: readonly ChatMessage[], variables?: Record<string, unknown>): string;
  complete(prompt: string, options: CompletionOptions, job: Job): Promise<Completion>;
}

/** Below about three billion parameters, a model can make single tool calls but cannot carry a task through. */
export function isSmall(model: TextModel): boolean {
  return model.parameterCount < 3e9;
}
