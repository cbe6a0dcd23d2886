import { clockMs } from "@codex/protocol";
import { LogBuffer } from "../logs/log-buffer.ts";
import { gapMark, OutputBuffer, wholeLength, withoutPartialStart } from "../output-buffer.ts";

export const MAX_RESULT_BYTES = 100_000;
const NEWLINE = 10;
const MAX_ITEM_BYTES = 256 * 1024;
const FEED_BURST_BYTES = 1024 * 1024;
const FEED_BYTES_PER_SECOND = 64 * 1024;

/** A command's output for its three readers: the live front end, the final item and the model. */
export class SessionOutput {
  readonly #feed: OutputFeed;
  readonly #all = new OutputBuffer(MAX_ITEM_BYTES);
  #unread = new LogBuffer();
  #endsInLine = false;
  /** A last character that is cut short waits here, so that each reader gets whole characters. */
  #partial = Buffer.alloc(0);

  constructor(onText: (text: string) => void) {
    this.#feed = new OutputFeed(onText);
  }

  append(chunk: Buffer): void {
    const bytes = this.#partial.length > 0 ? Buffer.concat([this.#partial, chunk]) : chunk;
    const whole = wholeLength(bytes);
    if (bytes === chunk && whole === bytes.length) return this.#distribute(bytes);
    this.#partial = Buffer.from(bytes.subarray(whole));
    this.#distribute(bytes.subarray(0, whole));
  }

  end(): void {
    this.#distribute(this.#partial);
    this.#feed.markGap();
  }

  all(): string {
    return this.#all.text();
  }

  get unreadBytes(): number {
    return this.#unread.bytes;
  }

  /** Whether the last line is unfinished, as a prompt is. */
  get endsInLine(): boolean {
    return this.#endsInLine;
  }

  takeUnread(): LogBuffer {
    const unread = this.#unread;
    this.#unread = new LogBuffer();
    return unread;
  }

  #distribute(bytes: Buffer): void {
    if (bytes.length > 0) this.#endsInLine = bytes.at(-1) !== NEWLINE;
    this.#all.append(bytes);
    this.#unread.append(bytes);
    this.#feed.append(bytes);
  }
}

/** Caps the rate after a first burst, so a flood stays cheap while a long-running server is still heard. */
class OutputFeed {
  readonly #send: (text: string) => void;
  #allowance = FEED_BURST_BYTES;
  #refilledAt = clockMs();
  #dropped = 0;

  constructor(send: (text: string) => void) {
    this.#send = send;
  }

  append(bytes: Buffer): void {
    const now = clockMs();
    const earned = ((now - this.#refilledAt) / 1000) * FEED_BYTES_PER_SECOND;
    this.#allowance = Math.min(this.#allowance + earned, FEED_BURST_BYTES);
    this.#refilledAt = now;
    // After a drop, wait for a second's allowance. Otherwise gap marks and tiny pieces would alternate.
    if (this.#allowance < (this.#dropped > 0 ? FEED_BYTES_PER_SECOND : 0)) {
      this.#dropped += bytes.length;
      return;
    }
    this.#allowance -= bytes.length;
    const whole = this.#dropped > 0 ? withoutPartialStart(bytes) : bytes;
    this.#dropped += bytes.length - whole.length;
    this.markGap();
    if (whole.length > 0) this.#send(whole.toString());
  }

  markGap(): void {
    if (this.#dropped > 0) this.#send(gapMark(this.#dropped));
    this.#dropped = 0;
  }
}
