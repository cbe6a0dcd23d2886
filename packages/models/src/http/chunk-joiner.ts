// A server sends each event as an HTTP chunk, and Node's parser makes a buffer and a call for each. For 50,000 events in
// a burst that takes 85 ms, where reading the bytes takes 15. So chunks that arrived together reach it as one.
import type { Duplex } from "node:stream";

const [CR, LF] = [0x0d, 0x0a];
const MAX_SIZE_DIGITS = 7;
const CHUNKED_HEAD = /^HTTP\/1\.1 200\b[^]*\r\ntransfer-encoding: chunked\r\n/i;
const SIZE_LINE = /^([\da-f]{1,7})\r\n/i;
const CUT_SIZE_LINE = /^[\da-f]{0,7}\r?$/i;

/** By byte. -1 for what is not a hexadecimal digit. */
const DIGIT_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

interface Moved {
  /** The length of the chunks, with their framing. */
  taken: number;
  /** The length of their data. */
  joined: number;
}

/** Moves the data of the leading whole chunks to the front of `bytes`, over their framing. */
function moveWholeChunks(bytes: Buffer): Moved {
  const moved = { taken: 0, joined: 0 };
  while (moved.taken < bytes.length) {
    let size = 0;
    let at = moved.taken;
    for (const limit = Math.min(at + MAX_SIZE_DIGITS, bytes.length); at < limit; at++) {
      const digit = DIGIT_VALUES[bytes[at] ?? 0] ?? -1;
      if (digit < 0) break;
      size = size * 16 + digit;
    }
    const start = at + 2;
    const end = start + size;
    if (size === 0 || end + 2 > bytes.length) break;
    if (bytes[at] !== CR || bytes[at + 1] !== LF || bytes[end] !== CR || bytes[end + 1] !== LF) break;
    bytes.copyWithin(moved.joined, start, end);
    moved.joined += size;
    moved.taken = end + 2;
  }
  return moved;
}

function asChunk(data: Buffer): Uint8Array[] {
  return [Buffer.from(`${data.length.toString(16)}\r\n`), data, Uint8Array.of(CR, LF)];
}

/** Rewrites the bytes of one response into others that mean the same. Node still parses and checks all of them. */
class ChunkJoiner {
  /** Nothing more will be changed: this is the last chunk, or what is unusual or wrong and so left to Node. */
  isDone = false;
  #isInBody = false;
  /** How much is still to come of the head, or of a chunk that began in an earlier read. */
  #bytesOwed = 0;
  /** A size line that the last read cut short. */
  #held = "";

  /** `bytes` may be overwritten. */
  rewrite(bytes: Buffer): Buffer {
    if (!this.#isInBody && !this.isDone) this.#readHead(bytes);
    if (this.isDone) return bytes;
    const owed = bytes.subarray(0, this.#bytesOwed);
    this.#bytesOwed -= owed.length;
    const chunks = this.#held ? Buffer.concat([Buffer.from(this.#held), bytes]) : bytes.subarray(owed.length);
    const { taken, joined } = moveWholeChunks(chunks);
    const rest = chunks.subarray(taken);
    const whole = joined > 0 ? asChunk(chunks.subarray(0, joined)) : [];
    this.#readRest(rest);
    return Buffer.concat([owed, ...whole, rest.subarray(this.#held.length)]);
  }

  #readHead(bytes: Buffer): void {
    const end = bytes.indexOf("\r\n\r\n");
    this.#isInBody = end !== -1 && CHUNKED_HEAD.test(bytes.toString("latin1", 0, end + 2));
    this.isDone = !this.#isInBody;
    this.#bytesOwed = end + 4;
  }

  #readRest(rest: Buffer): void {
    const start = rest.toString("latin1", 0, MAX_SIZE_DIGITS + 2);
    const isCutShort = CUT_SIZE_LINE.test(start);
    this.#held = isCutShort ? start : "";
    if (isCutShort) return;
    const [line = "", digits = "0"] = SIZE_LINE.exec(start) ?? [];
    const size = Number.parseInt(digits, 16);
    this.#bytesOwed = line.length + size + 2 - rest.length;
    this.isDone = size === 0 || this.#bytesOwed <= 0;
  }
}

/** Stands between a socket and its reader for one response, so the socket can serve another afterwards. */
export function joinChunksOf(socket: Duplex): void {
  const joiner = new ChunkJoiner();
  socket.push = (bytes: Buffer | null): boolean => {
    const rewritten = bytes && joiner.rewrite(bytes);
    if (joiner.isDone) Reflect.deleteProperty(socket, "push");
    return (Object.getPrototypeOf(socket) as Duplex).push.call(socket, rewritten);
  };
}
