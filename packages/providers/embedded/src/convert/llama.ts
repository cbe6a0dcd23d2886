// The Llama architecture: its settings and tensors, under the names that llama.cpp gives them. SmolLM3 has the same
// tensors, and differs only in that every fourth layer takes no account of position.
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import type { Metadata } from "./gguf.ts";
import { cannotConvert, readDescription, type Source } from "./source.ts";

const ModelType = lazy(() => z.object({ model_type: z.string().default("unknown") }));

const LlamaConfig = lazy(() => {
  const size = z
    .int()
    .positive()
    .max(2 ** 24);
  const rope = z.object({ rope_type: z.string().optional(), rope_theta: z.number().optional() }).nullish();
  return z.object({
    model_type: z.string(),
    no_rope_layers: z.array(z.number()).nullish(),
    use_sliding_window: z.boolean().nullish(),
    hidden_size: size,
    intermediate_size: size,
    num_hidden_layers: size.max(1024),
    num_attention_heads: size,
    num_key_value_heads: size.nullish(),
    head_dim: size.nullish(),
    max_position_embeddings: size,
    vocab_size: size.max(2 ** 20),
    rms_norm_eps: z.number(),
    rope_theta: z.number().default(10_000),
    rope_scaling: rope,
    rope_parameters: rope,
    hidden_act: z.string().default("silu"),
    attention_bias: z.boolean().default(false),
    mlp_bias: z.boolean().default(false),
    tie_word_embeddings: z.boolean().default(false),
  });
});
export type LlamaConfig = Infer<typeof LlamaConfig>;

export interface TensorMapping {
  from: string;
  to: string;
  shape: number[];
  /** Set on the query and key projections, whose rows are reordered within each head of this many rows. */
  headRows?: number;
}

export async function readLlamaConfig(source: Source): Promise<LlamaConfig> {
  const { model_type: type } = await readDescription(source, "config.json", ModelType());
  if (type !== "llama" && type !== "smollm3")
    throw cannotConvert(source, `its architecture is ${type}, and only llama and smollm3 are converted`);
  const config = await readDescription(source, "config.json", LlamaConfig());
  if (config.rope_scaling || (config.rope_parameters?.rope_type ?? "default") !== "default") {
    throw cannotConvert(source, "it uses RoPE scaling");
  }
  // llama.cpp has SmolLM3's pattern built in.
  const hasOtherLayers = config.no_rope_layers?.some((usesRope, layer) => !usesRope !== (layer % 4 === 3));
  if (hasOtherLayers || config.use_sliding_window) throw cannotConvert(source, "its layers differ from SmolLM3's");
  if (config.attention_bias || config.mlp_bias) throw cannotConvert(source, "its layers have biases");
  if (config.hidden_act !== "silu") throw cannotConvert(source, `its activation is ${config.hidden_act}`);
  if (headSize(config) % 2 !== 0) throw cannotConvert(source, "the size of its attention heads is not an even number");
  return config;
}

function headSize(config: LlamaConfig): number {
  return config.head_dim ?? config.hidden_size / config.num_attention_heads;
}

function keyValueHeads(config: LlamaConfig): number {
  return config.num_key_value_heads ?? config.num_attention_heads;
}

export function llamaMetadata(config: LlamaConfig): Metadata {
  const settings: Metadata = {
    vocab_size: { uint32: config.vocab_size },
    context_length: { uint32: config.max_position_embeddings },
    embedding_length: { uint32: config.hidden_size },
    feed_forward_length: { uint32: config.intermediate_size },
    block_count: { uint32: config.num_hidden_layers },
    "attention.head_count": { uint32: config.num_attention_heads },
    "attention.head_count_kv": { uint32: keyValueHeads(config) },
    "attention.key_length": { uint32: headSize(config) },
    "attention.value_length": { uint32: headSize(config) },
    "attention.layer_norm_rms_epsilon": { float32: config.rms_norm_eps },
    "rope.dimension_count": { uint32: headSize(config) },
    "rope.freq_base": { float32: config.rope_parameters?.rope_theta ?? config.rope_theta },
  };
  const named = Object.entries(settings).map(([key, value]) => [`${config.model_type}.${key}`, value] as const);
  return { "general.architecture": config.model_type, ...Object.fromEntries(named) };
}

function layerTensors(config: LlamaConfig, layer: number): TensorMapping[] {
  const { hidden_size: width, intermediate_size: inner } = config;
  const headRows = headSize(config);
  const queryRows = headRows * config.num_attention_heads;
  const keyRows = headRows * keyValueHeads(config);
  const tensors: TensorMapping[] = [
    { from: "input_layernorm", to: "attn_norm", shape: [width] },
    { from: "self_attn.q_proj", to: "attn_q", shape: [queryRows, width], headRows },
    { from: "self_attn.k_proj", to: "attn_k", shape: [keyRows, width], headRows },
    { from: "self_attn.v_proj", to: "attn_v", shape: [keyRows, width] },
    { from: "self_attn.o_proj", to: "attn_output", shape: [width, queryRows] },
    { from: "post_attention_layernorm", to: "ffn_norm", shape: [width] },
    { from: "mlp.gate_proj", to: "ffn_gate", shape: [inner, width] },
    { from: "mlp.up_proj", to: "ffn_up", shape: [inner, width] },
    { from: "mlp.down_proj", to: "ffn_down", shape: [width, inner] },
  ];
  return tensors.map((tensor) => ({
    ...tensor,
    from: `model.layers.${layer}.${tensor.from}.weight`,
    to: `blk.${layer}.${tensor.to}.weight`,
  }));
}

export function llamaTensors(config: LlamaConfig): TensorMapping[] {
  const table = [config.vocab_size, config.hidden_size];
  return [
    { from: "model.embed_tokens.weight", to: "token_embd.weight", shape: table },
    ...Array.from({ length: config.num_hidden_layers }, (_, layer) => layerTensors(config, layer)).flat(),
    { from: "model.norm.weight", to: "output_norm.weight", shape: [config.hidden_size] },
    ...(config.tie_word_embeddings ? [] : [{ from: "lm_head.weight", to: "output.weight", shape: table }]),
  ];
}

/**
 * Reorders the rows of one attention head. Transformers rotates row `i` with the row half a head further on;
 * llama.cpp rotates neighbours.
 */
export function interleaveHead(head: Float32Array, columns: number): Float32Array {
  const half = head.length / columns / 2;
  const result = new Float32Array(head.length);
  for (let row = 0; row < half * 2; row++) {
    const target = row < half ? row * 2 : (row - half) * 2 + 1;
    result.set(head.subarray(row * columns, (row + 1) * columns), target * columns);
  }
  return result;
}
