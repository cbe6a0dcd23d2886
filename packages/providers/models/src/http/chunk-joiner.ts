// A server sends each event as an HTTP chunk, and Node's parser makes a buffer and a call for each. For 50,000 events in
// a burst that takes 85 ms, where reading the bytes takes 15. So the chunks of one read reach it as one.
// A "divider" is all that stands before a chunk's data: the line end of what came before, the size, and a line end.
import type { Duplex } from "node:stream";

const LINE_END = "\r\n";
const [CR, LF] = [0x0d, 0x0a];
const MAX_SIZE_DIGITS = 7;
const MAX_DIVIDER_BYTES = MAX_SIZE_DIGITS + 2 * LINE_END.length;
const CHUNKED_HEAD = /^HTTP\/1\.1 200\b[^]*\r\ntransfer-encoding: chunked\r\n/i;
const CUT_DIVIDER = /^(\r?|\r\n[\da-f]{0,7}\r?)$/i;

/** By byte. -1 for what is not a hexadecimal digit. */
const DIGIT_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** Rewrites the bytes of one response into others that mean the same. */
class ChunkJoiner {
  /** `done` leaves the rest to Node: the last chunk, and whatever is unusual or wrong. */
  state: "head" | "body" | "done" = "head";
  /** How much of the present chunk's data is still to come. */
  #dataOwed = 0;
  /** A divider that the last read cut short. The first one begins with the line end that closes the head. */
  #held = LINE_END;
  /** Node has been given that line end already, so that it need not wait for the body. */
  #bytesSentAhead = LINE_END.length;

  /** `bytes` may be overwritten. */
  rewrite(bytes: Buffer): Buffer[] {
    if (this.state === "body") return this.#rewriteBody(bytes);
    const headLength = bytes.indexOf("\r\n\r\n") + 4;
    const isChunked = headLength >= 4 && CHUNKED_HEAD.test(bytes.toString("latin1", 0, headLength));
    this.state = isChunked ? "body" : "done";
    return isChunked ? [bytes.subarray(0, headLength), ...this.#rewriteBody(bytes.subarray(headLength))] : [bytes];
  }

  #rewriteBody(read: Buffer): Buffer[] {
    const bytes = this.#held ? Buffer.concat([Buffer.from(this.#held), read]) : read;
    const { dataLength, restStart } = this.#moveDataToFront(bytes);
    const rest = bytes.subarray(restStart);
    this.#held = rest.toString("latin1", 0, MAX_DIVIDER_BYTES);
    if (!CUT_DIVIDER.test(this.#held)) this.state = "done";

    const divider = Buffer.from(LINE_END + dataLength.toString(16) + LINE_END);
    const pieces = dataLength > 0 ? [divider, bytes.subarray(0, dataLength)] : [];
    if (this.state === "done") pieces.push(rest);
    if (pieces[0]) {
      pieces[0] = pieces[0].subarray(this.#bytesSentAhead);
      this.#bytesSentAhead = 0;
    }
    return pieces;
  }

  /** Stops at the end of `bytes`, or at a divider that is not a whole and plain one. */
  #moveDataToFront(bytes: Buffer): { dataLength: number; restStart: number } {
    const moved = { dataLength: 0, restStart: 0 };
    for (let start = 0; start !== -1; start = this.#readDivider(bytes, moved.restStart)) {
      const length = Math.min(this.#dataOwed, bytes.length - start);
      bytes.copyWithin(moved.dataLength, start, start + length);
      this.#dataOwed -= length;
      moved.dataLength += length;
      moved.restStart = start + length;
    }
    return moved;
  }

  /** Returns where the data starts, or -1. */
  #readDivider(bytes: Buffer, start: number): number {
    if (!hasLineEnd(bytes, start)) return -1;
    let at = start + LINE_END.length;
    let size = 0;
    for (const limit = Math.min(at + MAX_SIZE_DIGITS, bytes.length); at < limit; at++) {
      const digit = DIGIT_VALUES[bytes[at] ?? 0] ?? -1;
      if (digit === -1) break;
      size = size * 16 + digit;
    }
    if (size === 0 || !hasLineEnd(bytes, at)) return -1;
    this.#dataOwed = size;
    return at + LINE_END.length;
  }
}

function hasLineEnd(bytes: Buffer, at: number): boolean {
  return at + 1 < bytes.length && bytes[at] === CR && bytes[at + 1] === LF;
}

/** Stands between a socket and its reader for one response, so the socket can serve another afterwards. */
export function joinChunksOf(socket: Duplex): void {
  const joiner = new ChunkJoiner();
  socket.push = (bytes: Buffer | null): boolean => {
    const pieces = bytes ? joiner.rewrite(bytes) : [null];
    if (joiner.state === "done") Reflect.deleteProperty(socket, "push");
    let wantsMore = true;
    for (const piece of pieces) wantsMore = (Object.getPrototypeOf(socket) as Duplex).push.call(socket, piece);
    return wantsMore;
  };
}
