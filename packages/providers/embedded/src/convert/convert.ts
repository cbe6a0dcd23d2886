// Turns a folder of safetensors weights into one GGUF file with 8-bit matrices, a few megabytes at a time.
import { open, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { type Job, trackProgress } from "../job.ts";
import { encodeHeader, type Metadata, paddingAfter, tensorBytes, type TensorLayout } from "./gguf.ts";
import { interleaveHead, type LlamaConfig, llamaMetadata, llamaTensors, readLlamaConfig } from "./llama.ts";
import { decodeFloats, FLOAT_BYTES, Q8_BLOCK_VALUES, quantizeQ8 } from "./numbers.ts";
import { readTensorIndex, type SourceTensor } from "./safetensors.ts";
import { cannotConvert, isWeightsFile, type Source } from "./source.ts";
import { readTokenizerMetadata } from "./tokenizer.ts";

const VALUES_PER_CHUNK = 1 << 20;
const FILE_TYPE_MOSTLY_Q8_0 = 7;

interface PlannedTensor extends TensorLayout {
  original: SourceTensor;
  headRows: number | undefined;
}

/** Reads only the small files, so that a model that cannot be converted is refused before its weights are fetched. */
export async function describeModel(source: Source): Promise<{ config: LlamaConfig; metadata: Metadata }> {
  const config = await readLlamaConfig(source);
  const metadata = {
    ...llamaMetadata(config),
    "general.file_type": { uint32: FILE_TYPE_MOSTLY_Q8_0 },
    "general.quantization_version": { uint32: 2 },
    ...(await readTokenizerMetadata(source, config.vocab_size)),
  };
  return { config, metadata };
}

async function planTensors(source: Source, config: LlamaConfig): Promise<PlannedTensor[]> {
  const files = (await readdir(source.folder)).filter(isWeightsFile);
  const indexes = await Promise.all(files.map((file) => readTensorIndex(join(source.folder, file))));
  const originals = new Map(indexes.flatMap((index) => [...index]));
  return llamaTensors(config).map(({ from, to, shape, headRows }) => {
    const original = originals.get(from);
    if (!original) throw cannotConvert(source, `its safetensors files lack the tensor ${from}`);
    if (original.shape.join() !== shape.join()) {
      throw cannotConvert(source, `the shape of ${from} does not match config.json`);
    }
    const [columns = 1, rows = 1] = shape.toReversed();
    const type = rows > 1 && columns % Q8_BLOCK_VALUES === 0 ? "Q8_0" : "F32";
    return { name: to, type, rows, columns, original, headRows };
  });
}

async function* convertTensor(source: Source, tensor: PlannedTensor): AsyncGenerator<Uint8Array> {
  const { original, rows, columns, headRows } = tensor;
  const rowBytes = columns * FLOAT_BYTES[original.type];
  const rowsPerChunk = headRows ?? Math.ceil(VALUES_PER_CHUNK / columns);
  await using file = await open(original.path);
  for (let row = 0; row < rows; row += rowsPerChunk) {
    const bytes = new Uint8Array(Math.min(rowsPerChunk, rows - row) * rowBytes);
    const { bytesRead } = await file.read(bytes, 0, bytes.length, original.start + row * rowBytes);
    if (bytesRead < bytes.length) throw cannotConvert(source, `${original.path} changed while it was read`);
    const decoded = decodeFloats(bytes.buffer, original.type);
    const values = headRows ? interleaveHead(decoded, columns) : decoded;
    yield tensor.type === "Q8_0" ? quantizeQ8(values) : new Uint8Array(values.buffer);
  }
}

async function writeModel(source: Source, path: string, job: Job): Promise<void> {
  const { config, metadata } = await describeModel(source);
  const tensors = await planTensors(source, config);
  const total = tensors.reduce((sum, tensor) => sum + tensorBytes(tensor), 0);
  const progress = trackProgress(job, `Converting ${source.name}`, total, "bytes");

  await using output = await open(path, "w");
  await output.writeFile(encodeHeader(metadata, tensors));
  let done = 0;
  for (const tensor of tensors) {
    for await (const chunk of convertTensor(source, tensor)) {
      job.signal.throwIfAborted();
      await output.writeFile(chunk);
      done += chunk.length;
      progress(done);
    }
    await output.writeFile(paddingAfter(tensorBytes(tensor)));
  }
  await output.sync();
}

/** `target` appears whole or not at all. The caller holds a lock that covers it. */
export async function convertToGguf(source: Source, target: string, job: Job): Promise<void> {
  const partial = `${target}.part`;
  try {
    await writeModel(source, partial, job);
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}
