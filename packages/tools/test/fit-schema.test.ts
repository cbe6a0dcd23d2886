import fc from "fast-check";
import { expect, test } from "vitest";
import { fitSchema } from "../src/arguments/fit-schema.ts";

const SEEDED = { seed: 25, numRuns: 300 };
const list = { type: "array", items: { type: "string" } };
const schema = {
  properties: { text: { type: "string" }, count: { type: "integer" }, flag: { type: "boolean" }, list },
};
const text = fc.oneof(fc.string(), fc.json());
const valid = fc.record({ text, count: fc.integer(), flag: fc.boolean(), list: fc.array(text) });

test("what fits stays as it is, and what was sent as a string comes back", () => {
  fc.assert(
    fc.property(valid, fc.subarray(["count", "flag", "list"]), (input, keys) => {
      const sent = { ...input, ...Object.fromEntries(keys.map((key) => [key, JSON.stringify(input[key])])) };
      expect(fitSchema(sent, schema)).toEqual(input);
    }),
    SEEDED,
  );
});

test("no value or schema makes it throw", () => {
  const property = fc.oneof(fc.jsonValue(), fc.constantFrom(list, { $ref: "#" }, { $ref: "#/properties/a" }));
  fc.assert(
    fc.property(fc.jsonValue(), property, (value, a) => {
      expect(fitSchema({ a: value, b: 1 }, { properties: { a } })).toMatchObject({ b: 1 });
    }),
    SEEDED,
  );
});

test.for([{ count: "12345678901234567890" }, { count: "" }, { list: "a, b" }, { text: "a", Text: "b" }])(
  "%j has no one reading, and is left alone",
  (input) => expect(fitSchema(input, schema)).toEqual(input),
);
