// A byte-level BPE tokenizer and its chat template, as GGUF metadata.
import { join } from "node:path";
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { readOptionalText } from "../files.ts";
import type { Metadata } from "./gguf.ts";
import { cannotConvert, readDescription, type Source } from "./source.ts";

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4, unused: 5 } as const;

/** llama.cpp has its ways of splitting text built in, by name. The wrong one would quietly spoil every prompt. */
const PRE_TOKENIZER_NAMES: Record<string, string> = { ByteLevel: "gpt-2", "Digits ByteLevel": "smollm" };

/** The pattern by which Llama 3 and SmolLM3 split text. */
const LLAMA_3_PATTERN = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

const SplitStep = lazy(() =>
  z.object({
    type: z.string(),
    pattern: z.object({ Regex: z.string().optional() }).optional(),
    individual_digits: z.boolean().default(true),
    use_regex: z.boolean().default(true),
    add_prefix_space: z.boolean().default(false),
  }),
);

const Tokenizer = lazy(() => {
  const id = z.int().nonnegative();
  return z.object({
    added_tokens: z.array(z.object({ id, content: z.string(), special: z.boolean() })).default([]),
    normalizer: z.unknown().optional(),
    pre_tokenizer: SplitStep()
      .extend({ pretokenizers: z.array(SplitStep()).optional() })
      .nullish(),
    model: z.object({
      type: z.string(),
      vocab: z.record(z.string(), id).catch({}),
      merges: z.array(z.union([z.string(), z.tuple([z.string(), z.string()])])).default([]),
    }),
  });
});
type Tokenizer = Infer<typeof Tokenizer>;

const TokenizerConfig = lazy(() => {
  const token = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)]).nullish();
  const namedTemplates = z
    .array(z.object({ name: z.string(), template: z.string() }))
    .transform((templates) => templates.find(({ name }) => name === "default")?.template);
  return z.object({
    bos_token: token,
    eos_token: token,
    add_bos_token: z.boolean().nullish(),
    chat_template: z.union([z.string(), namedTemplates]).nullish(),
  });
});

function preTokenizerName({ model, normalizer, pre_tokenizer: splitter }: Tokenizer): string | undefined {
  if (model.type !== "BPE" || normalizer || !splitter) return undefined;
  const steps = splitter.pretokenizers ?? [splitter];
  const [split, bytes] = steps;
  const splitsOnce = steps.length === 2 && bytes?.type === "ByteLevel" && !bytes.use_regex && !bytes.add_prefix_space;
  if (splitsOnce && split?.pattern?.Regex === LLAMA_3_PATTERN) return "llama-bpe";
  if (steps.some((step) => !step.individual_digits || !step.use_regex || step.add_prefix_space)) return undefined;
  return PRE_TOKENIZER_NAMES[steps.map((step) => step.type).join(" ")];
}

/** The embedding table often has spare rows, and each row needs a token. */
function listTokens(source: Source, tokenizer: Tokenizer, size: number): { tokens: string[]; types: Int32Array } {
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const types = new Int32Array(size).fill(TOKEN_TYPES.unused);
  const define = (id: number, content: string, type: number): void => {
    if (id >= size) throw cannotConvert(source, "its tokenizer has more tokens than config.json allows");
    tokens[id] = content;
    types[id] = type;
  };
  for (const [content, id] of Object.entries(tokenizer.model.vocab)) define(id, content, TOKEN_TYPES.normal);
  for (const { id, content, special } of tokenizer.added_tokens) {
    define(id, content, special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined);
  }
  return { tokens, types };
}

export async function readTokenizerMetadata(source: Source, vocabularySize: number): Promise<Metadata> {
  const tokenizer = await readDescription(source, "tokenizer.json", Tokenizer());
  const preTokenizer = preTokenizerName(tokenizer);
  if (!preTokenizer)
    throw cannotConvert(source, "its tokenizer is not a byte-level BPE of the GPT-2, SmolLM or Llama 3 kind");

  const config = await readDescription(source, "tokenizer_config.json", TokenizerConfig());
  const template = (await readOptionalText(join(source.folder, "chat_template.jinja"))) ?? config.chat_template;
  if (!template) throw cannotConvert(source, "it has no chat template, so it is not an instruction model");

  const { tokens, types } = listTokens(source, tokenizer, vocabularySize);
  const endId = tokens.indexOf(config.eos_token ?? "");
  if (endId < 0) throw cannotConvert(source, "tokenizer_config.json names no known eos_token");
  const startId = tokens.indexOf(config.bos_token ?? "");
  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": preTokenizer,
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": types,
    "tokenizer.ggml.merges": tokenizer.model.merges.map((pair) => (typeof pair === "string" ? pair : pair.join(" "))),
    "tokenizer.ggml.bos_token_id": { uint32: startId < 0 ? endId : startId },
    "tokenizer.ggml.eos_token_id": { uint32: endId },
    "tokenizer.ggml.add_bos_token": config.add_bos_token ?? false,
    "tokenizer.chat_template": template,
  };
}
