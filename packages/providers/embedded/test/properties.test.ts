import fc from "fast-check";
import { expect, test } from "vitest";
import { ReplyReader } from "../src/chat/reply-reader.ts";
import { interleaveHead } from "../src/convert/llama.ts";
import { decodeFloats, halfToNumber, numberToHalf, quantizeQ8 } from "../src/convert/numbers.ts";

const RUNS = { seed: 20_240_607, numRuns: 500 };

function read(chunks) {
  const reader = new ReplyReader("", true);
  const pieces = [...chunks.flatMap((chunk) => reader.push(chunk)), ...reader.end()];
  const streamed = (kind) => pieces.flatMap((piece) => (piece.kind === kind ? [piece.text] : [])).join("");
  expect([streamed("thought"), streamed("text")]).toEqual([reader.thought, reader.text]);
  return [reader.thought, reader.text, reader.wantsCall];
}

test("a reply splits into thoughts, text and a call", () => {
  expect(read(["<think> a <tool_call> </think>\n b < c <tool_call>{"])).toEqual(["a <tool_call>", "b < c", true]);
});

test("a reply reads the same wherever it is cut", () => {
  const parts = fc.constantFrom("<think>", "</think>", "<tool_call>", "<tool_", "call>", "<", " ", "\n", "word");
  const property = fc.property(fc.array(parts), (chunks) => {
    const whole = chunks.join("");
    expect(read(chunks)).toEqual(read([whole]));
    expect(read(whole.split(""))).toEqual(read([whole]));
  });
  fc.assert(property, RUNS);
});

test("every finite half-precision number survives the round trip", () => {
  const all = Array.from({ length: 0x7c00 }, (_, bits) => bits);
  expect(all.filter((bits) => numberToHalf(halfToNumber(bits)) !== bits)).toEqual([]);
});

test("16-bit formats decode to known values", () => {
  expect([...decodeFloats(Uint16Array.of(0x3c00, 0xc100).buffer, "F16")]).toEqual([1, -2.5]);
  expect([...decodeFloats(Uint16Array.of(0x3f80, 0xc020).buffer, "BF16")]).toEqual([1, -2.5]);
});

test("8-bit weights are within one step of the originals", () => {
  const block = fc.array(fc.integer({ min: -5000, max: 5000 }), { minLength: 32, maxLength: 32 });
  const property = fc.property(block, (numbers) => {
    const values = Float32Array.from(numbers, (number) => number / 100);
    const bytes = Buffer.from(quantizeQ8(values));
    const step = halfToNumber(bytes.readUInt16LE());
    const errors = values.map((value, index) => Math.abs(bytes.readInt8(2 + index) * step - value));
    expect(Math.max(...errors)).toBeLessThanOrEqual(step);
  });
  fc.assert(property, RUNS);
});

test("the halves of an attention head are interleaved", () => {
  expect([...interleaveHead(Float32Array.of(1, 2, 3, 4, 5, 6), 1)]).toEqual([1, 4, 2, 5, 3, 6]);
});
