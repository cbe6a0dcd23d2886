import { expect, test } from "vitest";
import { isOverflow, namedWindow, windowByFigures } from "../src/overflow.ts";

test.each([
  ["prompt is too long: 213462 tokens > 200000 maximum", 200_000],
  ["Input is too long for requested model.", undefined],
  ["tokens in request more than max tokens allowed", undefined],
  ["Your request exceeded model token limit: 65536", 65_536],
  ["Range of input length should be [1, 65536]", 65_536],
  ["The input (70000 tokens) is longer than the model's context length (65,536 tokens).", 65_536],
  ["Prompt contains 70000 tokens, too large for model with 65536 maximum context length", 65_536],
  ["invalid params, context window exceeds limit", undefined],
  ["input length and `max_tokens` exceed context limit: 190000 + 32000 > 200000", undefined],
  [
    "This endpoint's maximum context length is 200000 tokens. However, you requested about 210000 tokens (205000 of text input, 2000 of image input, 3000 of tool input).",
    200_000,
  ],
  [
    "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 131073. Given: 140000 `inputs` tokens",
    undefined,
  ],
  ["输入长度超过限制", undefined],
])("%s is an overflow", (reason, window) => {
  expect([isOverflow(reason), namedWindow(reason)]).toEqual([true, window]);
});

test.each([
  "max_tokens: 128000 > 64000, which is the maximum allowed number of output tokens",
  "Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.",
  "Invalid 'input[3].call_id': string too long. Expected a string with maximum length 64.",
  "messages.0.content.1.image.source.base64: image exceeds 5 MB maximum",
  "Invalid token.",
  "`max_tokens` must be less than or equal to `8192`, the maximum value for `max_tokens` is less than the `context_window` for this model",
])("%s is not", (reason) => {
  expect(isOverflow(reason)).toBe(false);
});

test("figures count only if one is about the request's size", () => {
  expect(windowByFigures("E4011: 70,412 vs 65,536", 68_000)).toBe(65_536);
  expect(windowByFigures("E4011: 70,412 vs 65,536", 9000)).toBeUndefined();
  expect(windowByFigures("Failed on 2026-12-31, request 70412", 68_000)).toBeUndefined();
});
