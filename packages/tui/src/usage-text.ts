import type { TokenUsage } from "@codex/protocol";

export function usageText({ inputTokens, cachedInputTokens, outputTokens }: TokenUsage): string {
  const [input, cached, output] = [inputTokens, cachedInputTokens, outputTokens].map((tokens) =>
    tokens.toLocaleString("en"),
  );
  return `${input} in (${cached} cached), ${output} out`;
}
