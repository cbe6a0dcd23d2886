// Some local servers drop the start of a prompt that is longer than their window, and only the token count shows it.
import type { ChatBody } from "./request.ts";

/** Prose takes about four characters a token, and code fewer. */
const MAX_CHARACTERS_PER_TOKEN = 8;
/** No server's window is smaller. A lower count means that the server counts something else. */
const MIN_WINDOW_TOKENS = 1000;

function textLength({ messages }: ChatBody): number {
  const texts = messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.map((part) => (part.type === "text" ? part.text : "")) : [content ?? ""],
  );
  // One token can hold a long run of white space or of dashes.
  return texts.reduce((sum, text) => sum + text.replaceAll(/[\s=_*#.-]+/g, " ").length, 0);
}

export function seemsCut(body: ChatBody, inputTokens: number): boolean {
  return inputTokens >= MIN_WINDOW_TOKENS && textLength(body) > inputTokens * MAX_CHARACTERS_PER_TOKEN;
}

export function cutPromptWarning(providerName: string, inputTokens: number): string {
  return (
    `${providerName} counted only ${inputTokens} tokens of a much longer prompt, so it may have cut it. ` +
    "Raise the context length on the server (for Ollama, OLLAMA_CONTEXT_LENGTH)."
  );
}
