import { closeSync, fstatSync, openSync, readSync } from "node:fs";

let memory = Buffer.alloc(0);

/** A file's bytes, which last until the next call. For a large file, fresh memory would cost more than the reading. */
export function readBorrowed(path: string): Buffer {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    // Room for a larger file is free until it is used.
    if (memory.length < size) memory = Buffer.allocUnsafeSlow(2 * size);
    let length = 0;
    while (length < size) {
      const read = readSync(file, memory, length, size - length, null);
      if (read === 0) break;
      length += read;
    }
    return memory.subarray(0, length);
  } finally {
    closeSync(file);
  }
}
