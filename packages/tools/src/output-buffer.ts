const EMPTY = Buffer.alloc(0);

/** Keeps the start and the end of a stream of any length, in memory of about `capacity` bytes. */
export class OutputBuffer {
  readonly #half: number;
  /** Grows on demand up to `#half`, since most output is short. */
  #head = EMPTY;
  #headLength = 0;
  /** A ring of `#half` bytes. */
  #tail = EMPTY;
  /** All bytes that have passed through the ring. */
  #tailTotal = 0;

  constructor(capacity: number) {
    this.#half = Math.max(Math.ceil(capacity / 2), 1);
  }

  /** Copies what it keeps. */
  append(chunk: Buffer): void {
    const taken = Math.min(chunk.length, this.#half - this.#headLength);
    if (taken > 0) this.#appendToHead(chunk.subarray(0, taken));
    if (taken < chunk.length) this.#appendToTail(taken > 0 ? chunk.subarray(taken) : chunk);
  }

  /** The output as text: whole if it fits in `maxBytes`, or else its two ends around a mark for the gap. */
  text(maxBytes = 2 * this.#half): string {
    const head = this.#head.subarray(0, this.#headLength);
    const tail = this.#orderedTail(Math.ceil(maxBytes));
    const total = this.#headLength + this.#tailTotal;
    if (total > head.length + tail.length) return joinEnds(head, tail, total, maxBytes);
    const whole = Buffer.concat([head, tail]);
    return total <= maxBytes ? whole.toString() : joinEnds(whole, whole, total, maxBytes);
  }

  /** `bytes` from the start and from the end of an output that has passed the capacity. */
  endsOf(bytes: number): [Buffer, Buffer] {
    const head = this.#head.subarray(0, Math.min(bytes, this.#headLength));
    return [head.subarray(0, wholeLength(head)), withoutPartialStart(this.#orderedTail(bytes))];
  }

  #appendToHead(chunk: Buffer): void {
    const length = this.#headLength + chunk.length;
    if (length > this.#head.length) {
      // Large steps leave little garbage, and pages that are not written yet take no memory.
      const grown = Buffer.allocUnsafe(Math.min(16 * length, this.#half));
      this.#head.copy(grown, 0, 0, this.#headLength);
      this.#head = grown;
    }
    chunk.copy(this.#head, this.#headLength);
    this.#headLength = length;
  }

  #appendToTail(chunk: Buffer): void {
    if (this.#tail === EMPTY) this.#tail = Buffer.alloc(this.#half);
    const skipped = Math.max(chunk.length - this.#half, 0);
    const beforeWrap = chunk.copy(this.#tail, (this.#tailTotal + skipped) % this.#half, skipped);
    chunk.copy(this.#tail, 0, skipped + beforeWrap);
    this.#tailTotal += chunk.length;
  }

  /** The ring's last `maxBytes`, oldest first. */
  #orderedTail(maxBytes = this.#half): Buffer {
    const length = Math.min(maxBytes, this.#half, this.#tailTotal);
    const end = this.#tailTotal % this.#half;
    if (length <= end) return this.#tail.subarray(end - length, end);
    return Buffer.concat([this.#tail.subarray(end - length), this.#tail.subarray(0, end)]);
  }
}

/** `text` cut to `maxBytes` of UTF-8 by dropping its middle. The mark for the gap counts, but is always whole. */
export function truncateMiddle(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const bytes = Buffer.from(text);
  return joinEnds(bytes, bytes, bytes.length, maxBytes);
}

export function gapMark(omittedBytes: number): string {
  return `\n[… ${omittedBytes} bytes omitted …]\n`;
}

function joinEnds(head: Buffer, tail: Buffer, total: number, maxBytes: number): string {
  const room = Math.max(Math.floor((maxBytes - Buffer.byteLength(gapMark(total))) / 2), 0);
  const start = head.subarray(0, room);
  const end = tail.subarray(Math.max(tail.length - room, 0));
  const [keptStart, keptEnd] = [start.subarray(0, wholeLength(start)), withoutPartialStart(end)];
  return keptStart.toString() + gapMark(total - keptStart.length - keptEnd.length) + keptEnd.toString();
}

function isContinuation(byte: number | undefined): boolean {
  return byte !== undefined && (byte & 0xc0) === 0x80;
}

/** The length of `bytes` without a last UTF-8 character that has been cut short. */
export function wholeLength(bytes: Buffer): number {
  let start = bytes.length - 1;
  while (start > bytes.length - 4 && isContinuation(bytes[start])) start--;
  const lead = bytes[start] ?? 0;
  // A lead byte starts with as many ones as its character has bytes.
  const needed = Math.clz32(~lead << 24);
  return needed <= 4 && start + needed > bytes.length ? start : bytes.length;
}

export function withoutPartialStart(bytes: Buffer): Buffer {
  let start = 0;
  while (start < 3 && isContinuation(bytes[start])) start++;
  return bytes.subarray(start);
}
