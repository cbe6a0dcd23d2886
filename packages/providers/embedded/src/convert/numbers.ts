// Number formats. Typed arrays are little-endian on every platform that the runtime supports, as both file formats are.
import { lazy } from "@codex/protocol";

export const FLOAT_BYTES = { BF16: 2, F16: 2, F32: 4 } as const;
export type FloatType = keyof typeof FLOAT_BYTES;

/** Q8_0 stores each block of 32 values as a half-precision scale and 32 signed bytes. */
export const Q8_BLOCK_VALUES = 32;
export const Q8_BLOCK_BYTES = 34;

export function isFloatType(name: string): name is FloatType {
  return Object.hasOwn(FLOAT_BYTES, name);
}

export function halfToNumber(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0) return sign * fraction * 2 ** -24;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (1024 + fraction) * 2 ** (exponent - 25);
}

const halfTable = lazy(() => Float32Array.from({ length: 1 << 16 }, (_, bits) => halfToNumber(bits)));
const scratch = lazy(() => new DataView(new ArrayBuffer(4)));

/** The bits of the nearest finite half-precision number to a value that is not negative. */
export function numberToHalf(value: number): number {
  if (value < 2 ** -14) return Math.round(value * 2 ** 24);
  const view = scratch();
  view.setFloat32(0, value);
  // Round to ten fraction bits, then move the exponent's bias from 127 to 15.
  return Math.min(((view.getUint32(0) + 0x1000) >>> 13) - (112 << 10), 0x7bff);
}

export function decodeFloats(bytes: ArrayBuffer, type: FloatType): Float32Array {
  if (type === "F32") return new Float32Array(bytes);
  const source = new Uint16Array(bytes);
  const values = new Float32Array(source.length);
  if (type === "BF16") {
    const bits = new Uint32Array(values.buffer);
    for (let index = 0; index < source.length; index++) bits[index] = (source[index] ?? 0) << 16;
  } else {
    const table = halfTable();
    for (let index = 0; index < source.length; index++) values[index] = table[source[index] ?? 0] ?? 0;
  }
  return values;
}

/** `values` holds whole blocks. */
export function quantizeQ8(values: Float32Array): Uint8Array {
  const blocks = values.length / Q8_BLOCK_VALUES;
  const output = new Uint8Array(blocks * Q8_BLOCK_BYTES);
  for (let block = 0; block < blocks; block++) {
    const from = block * Q8_BLOCK_VALUES;
    const to = block * Q8_BLOCK_BYTES;
    let largest = 0;
    for (let index = 0; index < Q8_BLOCK_VALUES; index++) {
      const magnitude = Math.abs(values[from + index] ?? 0);
      if (magnitude > largest) largest = magnitude;
    }
    const scale = numberToHalf(largest / 127);
    output[to] = scale & 0xff;
    output[to + 1] = scale >> 8;
    const factor = largest === 0 ? 0 : 127 / largest;
    for (let index = 0; index < Q8_BLOCK_VALUES; index++) {
      // Truncating a positive number rounds without the branch that makes Math.round slow here.
      output[to + 2 + index] = (((values[from + index] ?? 0) * factor + 128.5) | 0) - 128;
    }
  }
  return output;
}
