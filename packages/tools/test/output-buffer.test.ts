import fc from "fast-check";
import { expect, test } from "vitest";
import { SessionOutput } from "../src/commands/session-output.ts";
import { OutputBuffer, truncateMiddle } from "../src/index.ts";

const GAP = /\n\[… (\d+) bytes omitted …\]\n/;
const anyText = fc.string({ unit: fc.constantFrom("a", "b", "\n", "é", "日", "😀"), maxLength: 300, size: "max" });
const chunkSizes = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 1 });

/** Lends each chunk and then spoils it, as a process's reader does. */
function feed(target, text, sizes) {
  const bytes = Buffer.from(text);
  for (let start = 0, turn = 0; start < bytes.length; turn++) {
    const chunk = bytes.subarray(start, (start += sizes[turn % sizes.length]));
    target.append(chunk);
    chunk.fill(0);
  }
}

test("however output arrives, it is kept whole or as its two ends, with a true count of the gap", () => {
  const limit = fc.integer({ min: 50, max: 400 });
  const property = fc.property(anyText, chunkSizes, limit, limit, (text, sizes, one, other) => {
    const maxBytes = Math.min(one, other);
    const buffer = new OutputBuffer(Math.max(one, other));
    feed(buffer, text, sizes);
    const kept = buffer.text(maxBytes);
    const [head = "", omitted = 0, tail = ""] = kept.split(GAP);
    expect(GAP.test(kept)).toBe(Buffer.byteLength(text) > maxBytes);
    expect([text.startsWith(head), text.endsWith(tail)]).toEqual([true, true]);
    expect(Buffer.byteLength(head + tail) + Number(omitted)).toBe(Buffer.byteLength(text));
    expect(Buffer.byteLength(kept)).toBeLessThanOrEqual(maxBytes);
    expect(Buffer.byteLength(kept)).toBeGreaterThanOrEqual(Math.min(Buffer.byteLength(text), maxBytes - 10));
    expect(kept).toBe(truncateMiddle(text, maxBytes));
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test("no reader of a command sees half a character", () => {
  const property = fc.property(anyText, fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 1 }), (text, sizes) => {
    let [live, polled] = ["", ""];
    const output = new SessionOutput((part) => (live += part));
    const append = (chunk) => {
      output.append(chunk);
      polled += output.takeUnread().text();
    };
    feed({ append }, text, sizes);
    output.end();
    expect([live, polled, output.all()]).toEqual([text, text, text]);
  });
  fc.assert(property, { seed: 9, numRuns: 50 });
});
