import { v7 } from "uuid";
import { randomBytes } from "./random.ts";

let last = { msecs: 0, seq: 0 };

/** The counter has 32 bits. Starting in its lower half leaves room to count up. */
function firstSequenceNumber(): number {
  return new DataView(randomBytes(4).buffer).getUint32(0) >>> 1;
}

/** A UUID that sorts by the time at which it was made, and after those that this process made before. */
export function newId(): string {
  const now = Date.now();
  last = now > last.msecs ? { msecs: now, seq: firstSequenceNumber() } : { ...last, seq: last.seq + 1 };
  return v7({ ...last, random: randomBytes(16) });
}

export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text);
}
