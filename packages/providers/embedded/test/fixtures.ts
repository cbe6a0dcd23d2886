import { createHash } from "node:crypto";
import { asker, rawServer } from "@codex/testkit";
import { encodeHeader } from "../src/convert/gguf.ts";
import { connectEmbedded } from "../src/index.ts";

export const openEmbedded = (options) => asker(connectEmbedded(options));

/** A job that keeps what it is told. */
export function recordingJob(signal = new AbortController().signal) {
  const events = [];
  const notices = () => events.filter((event) => event.type === "notice").map((event) => event.message);
  return { signal, emit: (event) => void events.push(event), events, notices };
}

/** A GGUF file that ends after its header. */
export const ggufHeader = () =>
  encodeHeader({ name: "m", tokens: ["a", "b"], types: Int32Array.of(1, 2) }, [
    { name: "t", type: "F32", rows: 2, columns: 2 },
  ]);

export const ggufBytes = (size = 4000) => Buffer.from(Array.from({ length: size }, (_, index) => index % 251));

function listing(files) {
  return Object.entries(files).map(([path, content]) => {
    const lfs = { oid: createHash("sha256").update(content).digest("hex") };
    return { type: "file", path, size: Buffer.byteLength(content), lfs };
  });
}

/**
 * A hub that has `repos`, each a record of files, and answers 403 for any other. Like the real one, it leaves the files
 * to a second host. `send(response, bytes)` may spoil a download, and `ranges: false` ignores Range.
 */
export async function fakeHub(repos, { send = (response, bytes) => response.end(bytes), ranges = true } = {}) {
  const requests = [];
  const downloads = [];
  const store = await rawServer(({ url, headers }, response) => {
    const [, repo, path] = /^\/(.+)\/resolve\/main\/(.+)$/.exec(decodeURIComponent(url));
    downloads.push({ path, headers });
    const offset = ranges ? Number(/\d+/.exec(headers.range ?? "0")[0]) : 0;
    const bytes = Buffer.from(repos[repo][path]).subarray(offset);
    send(response.writeHead(offset > 0 ? 206 : 200, { "content-length": bytes.length }), bytes);
  });
  const url = await rawServer((request, response) => {
    requests.push(request);
    const repo = /^\/api\/models\/(.+)\/tree\/main/.exec(request.url)?.[1];
    if (repo === undefined) response.writeHead(302, { location: store + request.url }).end();
    else if (repos[repo]) response.end(JSON.stringify(listing(repos[repo])));
    else response.writeHead(403).end();
  });
  return { env: { HF_ENDPOINT: url }, requests, downloads };
}

function safetensors(shapes) {
  let size = 0;
  const entries = Object.entries(shapes).map(([name, shape]) => {
    const start = size;
    size += shape.reduce((bytes, length) => bytes * length, 4);
    return [`${name}.weight`, { dtype: "F32", shape, data_offsets: [start, size] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const values = Float32Array.from({ length: size / 4 }, (_, index) => Math.sin(index));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    Buffer.from(values.buffer),
  ]);
}

/** The files of a Llama with one layer and meaningless weights. */
export function tinyLlama(changes = {}) {
  const config = {
    model_type: "llama",
    hidden_size: 32,
    intermediate_size: 32,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    max_position_embeddings: 64,
    vocab_size: 4,
    rms_norm_eps: 1e-5,
    tie_word_embeddings: true,
  };
  const matrices = ["q", "k", "v", "o"].map((name) => `self_attn.${name}`).concat("mlp.gate", "mlp.up", "mlp.down");
  return {
    "config.json": JSON.stringify({ ...config, ...changes }),
    "tokenizer.json": JSON.stringify({
      pre_tokenizer: { type: "ByteLevel" },
      model: { type: "BPE", vocab: { a: 0, b: 1, ab: 2 }, merges: [["a", "b"]] },
      added_tokens: [{ id: 3, content: "<end>", special: true }],
    }),
    "tokenizer_config.json": JSON.stringify({ eos_token: "<end>", chat_template: "{{ messages }}" }),
    "model.safetensors": safetensors({
      "model.embed_tokens": [4, 32],
      "model.norm": [32],
      "model.layers.0.input_layernorm": [32],
      "model.layers.0.post_attention_layernorm": [32],
      ...Object.fromEntries(matrices.map((name) => [`model.layers.0.${name}_proj`, [32, 32]])),
    }),
  };
}
