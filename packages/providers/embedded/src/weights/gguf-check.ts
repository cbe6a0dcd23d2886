// node-llama-cpp never returns from a damaged header, and ignores an abort meanwhile. So we check the header first.
import { open } from "node:fs/promises";

/** The largest vocabularies take about a quarter of this. */
const MAX_HEADER_BYTES = 64 << 20;
const STRING = 8;
const ARRAY = 9;
/** The size of each type of value that has a fixed one, by its number. */
const VALUE_BYTES: Record<number, number> = { 0: 1, 1: 1, 2: 2, 3: 2, 4: 4, 5: 4, 6: 4, 7: 1, 10: 8, 11: 8, 12: 8 };

/** Throws a `RangeError` at anything that does not fit. */
class HeaderWalker {
  readonly #bytes: Buffer;
  #position = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  walk(): void {
    this.#skip(4);
    const version = this.#uint32();
    if (version !== 2 && version !== 3) throw new RangeError("unknown version");
    const tensors = this.#uint64();
    const entries = this.#uint64();
    for (let entry = 0; entry < entries; entry++) {
      this.#skipValues(STRING, 1);
      this.#skipValues(this.#uint32(), 1);
    }
    for (let tensor = 0; tensor < tensors; tensor++) {
      this.#skipValues(STRING, 1);
      this.#skip(this.#uint32() * 8); // Its dimensions.
      this.#skip(4 + 8); // Its type and offset.
    }
  }

  /** Returns where the skipped bytes start. */
  #skip(length: number): number {
    const start = this.#position;
    this.#position += length;
    if (this.#position > this.#bytes.length) throw new RangeError("past the end");
    return start;
  }

  #uint32(): number {
    return this.#bytes.readUInt32LE(this.#skip(4));
  }

  #uint64(): number {
    return Number(this.#bytes.readBigUInt64LE(this.#skip(8)));
  }

  #skipValues(type: number, count: number): void {
    const size = VALUE_BYTES[type];
    if (size !== undefined) return void this.#skip(size * count);
    for (let index = 0; index < count; index++) {
      if (type === STRING) this.#skip(this.#uint64());
      else if (type === ARRAY) this.#skipValues(this.#uint32(), this.#uint64());
      else throw new RangeError("unknown type");
    }
  }
}

export async function inspectGguf(path: string): Promise<"sound" | "damaged" | "other"> {
  await using file = await open(path);
  const start = Buffer.alloc(Math.min((await file.stat()).size, MAX_HEADER_BYTES));
  await file.read(start, 0, start.length, 0);
  if (start.toString("latin1", 0, 4) !== "GGUF") return "other";
  try {
    new HeaderWalker(start).walk();
    return "sound";
  } catch (error) {
    if (error instanceof RangeError) return "damaged";
    throw error;
  }
}
