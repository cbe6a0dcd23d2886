// The safetensors format: a 64-bit header length, a JSON header, then the tensors' bytes.
import { open } from "node:fs/promises";
import { lazy, UserError } from "@codex/protocol";
import * as z from "zod";
import { parseChecked } from "../files.ts";
import { FLOAT_BYTES, type FloatType, isFloatType } from "./numbers.ts";

const MAX_HEADER_BYTES = 16 << 20;
const REMEDY = "Download it again.";

const Header = lazy(() => {
  const count = z.int().nonnegative();
  const tensor = z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) });
  return z.object({ __metadata__: z.unknown().optional() }).catchall(tensor);
});

export interface SourceTensor {
  path: string;
  type: FloatType;
  shape: number[];
  /** Where its bytes start in the file. */
  start: number;
}

function damaged(path: string): UserError {
  return new UserError(`${path} is not a whole safetensors file. ${REMEDY}`);
}

/** Lists a file's tensors by name, without reading their data. */
export async function readTensorIndex(path: string): Promise<Map<string, SourceTensor>> {
  await using file = await open(path);
  const { size } = await file.stat();
  const { buffer: prefix } = await file.read(Buffer.alloc(8), 0, 8, 0);
  const headerBytes = Number(prefix.readBigUInt64LE());
  const dataStart = 8 + headerBytes;
  if (headerBytes > MAX_HEADER_BYTES || dataStart > size) throw damaged(path);

  const { buffer } = await file.read(Buffer.alloc(headerBytes), 0, headerBytes, 8);
  const { __metadata__: _, ...entries } = parseChecked(buffer.toString(), Header(), `The header of ${path}`, REMEDY);
  const tensors = new Map<string, SourceTensor>();
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(entries)) {
    if (!isFloatType(dtype)) {
      throw new UserError(`${path} holds ${dtype} numbers. Only BF16, F16 and F32 are converted: use a GGUF build.`);
    }
    const [from, to] = offsets;
    const bytes = shape.reduce((product, length) => product * length, FLOAT_BYTES[dtype]);
    if (to - from !== bytes || dataStart + to > size) throw damaged(path);
    tensors.set(name, { path, type: dtype, shape, start: dataStart + from });
  }
  return tensors;
}
