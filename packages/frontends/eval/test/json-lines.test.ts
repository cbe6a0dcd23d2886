import { expect, test } from "vitest";
import * as z from "zod";
import { readJsonLines } from "../src/json-lines.ts";

test.each(["\n", "\r\n", "\r"])("a mistake names its line where lines end in %j", (end) => {
  expect(() => readJsonLines("file", z.number(), ["1", "", "x"].join(end))).toThrow("line 3");
});
