// The header of a GGUF version 3 file: typed metadata, then a table of tensors. Their data follows, each aligned.
import { Q8_BLOCK_BYTES, Q8_BLOCK_VALUES } from "./numbers.ts";

const ALIGNMENT = 32;
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 } as const;
const TENSOR_TYPES = { F32: 0, Q8_0: 8 } as const;

export type MetadataValue = string | boolean | { uint32: number } | { float32: number } | string[] | Int32Array;
export type Metadata = Record<string, MetadataValue>;

export interface TensorLayout {
  name: string;
  type: keyof typeof TENSOR_TYPES;
  rows: number;
  columns: number;
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function uint64(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

function text(value: string): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.concat([uint64(bytes.length), bytes]);
}

function encodeValue(value: MetadataValue): Uint8Array[] {
  if (typeof value === "string") return [uint32(VALUE_TYPES.string), text(value)];
  if (typeof value === "boolean") return [uint32(VALUE_TYPES.bool), Buffer.of(Number(value))];
  if (Array.isArray(value)) {
    return [uint32(VALUE_TYPES.array), uint32(VALUE_TYPES.string), uint64(value.length), ...value.map(text)];
  }
  if (value instanceof Int32Array) {
    return [uint32(VALUE_TYPES.array), uint32(VALUE_TYPES.int32), uint64(value.length), new Uint8Array(value.buffer)];
  }
  if ("uint32" in value) return [uint32(VALUE_TYPES.uint32), uint32(value.uint32)];
  return [uint32(VALUE_TYPES.float32), new Uint8Array(Float32Array.of(value.float32).buffer)];
}

export function tensorBytes({ type, rows, columns }: TensorLayout): number {
  return type === "F32" ? rows * columns * 4 : ((rows * columns) / Q8_BLOCK_VALUES) * Q8_BLOCK_BYTES;
}

/** The zeros that bring `length` bytes up to the next boundary. */
export function paddingAfter(length: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}

/** Everything before the first tensor's data. */
export function encodeHeader(metadata: Metadata, tensors: readonly TensorLayout[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(entries.length)] as Uint8Array[];
  for (const [key, value] of entries) parts.push(text(key), Buffer.concat(encodeValue(value)));

  let offset = 0;
  for (const tensor of tensors) {
    const dimensions = tensor.rows === 1 ? [tensor.columns] : [tensor.columns, tensor.rows];
    parts.push(text(tensor.name), uint32(dimensions.length), ...dimensions.map(uint64));
    parts.push(uint32(TENSOR_TYPES[tensor.type]), uint64(offset));
    const bytes = tensorBytes(tensor);
    offset += bytes + paddingAfter(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, paddingAfter(header.length)]);
}
