import { clockMs } from "./time.ts";

export const MAX_MESSAGE_MB = 64;
export const MAX_MESSAGE_BYTES = MAX_MESSAGE_MB * 1024 * 1024;

const LINE_FEED = 0x0a;

const MAX_MESSAGES_PER_MINUTE = 100_000;

/** Counts a server's messages, to stop one that is caught in a loop before it starves all else. */
export class MessageRate {
  static readonly EXCESS = "more than 100,000 messages in a minute";
  #count = 0;
  #minuteEndMs = 0;

  /** Counts one. False if it is one too many. */
  admits(): boolean {
    const now = clockMs();
    if (now > this.#minuteEndMs) [this.#count, this.#minuteEndMs] = [0, now + 60_000];
    return ++this.#count <= MAX_MESSAGES_PER_MINUTE;
  }
}

export interface LineEvents {
  /** A line that is not blank, without a byte order mark or the space around it. */
  line(text: string): void;
  /** Called once, as soon as a line passes the limit. The rest of that line is skipped. */
  tooLong(): void;
}

/** Cuts bytes into lines at `\n` alone: U+2028 and a lone `\r` may stand inside a JSON message. */
export class LineSplitter {
  readonly #events: LineEvents;
  readonly #maxBytes: number;
  #parts: Buffer[] = [];
  #length = 0;

  constructor(events: LineEvents, maxBytes = MAX_MESSAGE_BYTES) {
    this.#events = events;
    this.#maxBytes = maxBytes;
  }

  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      this.#add(chunk.subarray(start, end));
      this.end();
      start = end + 1;
    }
    if (start < chunk.length) this.#add(chunk.subarray(start));
  }

  /** Ends the current line. The last one needs no line feed. */
  end(): void {
    const text = Buffer.concat(this.#parts).toString("utf8").trim();
    this.#parts = [];
    this.#length = 0;
    if (text !== "") this.#events.line(text);
  }

  #add(part: Buffer): void {
    if (this.#length > this.#maxBytes) return;
    this.#length += part.length;
    if (this.#length <= this.#maxBytes) return void this.#parts.push(part);
    this.#parts = [];
    this.#events.tooLong();
  }
}
