// The scripted servers fail a test on any request that their provider would refuse.
import fc from "fast-check";
import { expect, test } from "vitest";
import { RandomThread, TARGETS, turn } from "./random-threads.ts";

const effort = fc.constantFrom("none", "minimal", "medium", "xhigh", "ultra");
const modelSwitch = fc
  .tuple(fc.constantFrom(...TARGETS), effort)
  .map(([[modelProvider, model], each]) => ({ modelProvider, model, effort: each }));
const change = fc.oneof(modelSwitch, fc.constant("compact"));
const withSchema = fc.tuple(turn, fc.boolean()).map(([each, hasSchema]) => ({ ...each, hasSchema }));

test.each(TARGETS.map((target, seed) => [...target, seed]))(
  "no request is refused in a random thread that starts at %s with %s",
  async (provider, model, seed) => {
    const [actions] = fc.sample(fc.array(fc.tuple(withSchema, change), { minLength: 6, maxLength: 6 }), {
      seed,
      numRuns: 1,
    });
    const thread = await RandomThread.open([provider, model]);
    for (const [each, next] of actions) {
      await thread.runTurn(each);
      await (next === "compact" ? thread.compact() : thread.update(next));
    }
    expect(thread.requests.length).toBeGreaterThanOrEqual(6);
  },
);
