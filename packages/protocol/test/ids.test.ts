import { afterEach, expect, test, vi } from "vitest";
import { isUuid, newId } from "../src/index.ts";

afterEach(() => vi.restoreAllMocks());

const randomPart = (id) => id.slice(-10);

test("ids sort as they were made, also within a millisecond and when the clock is set back", () => {
  const times = Array.from({ length: 1000 }, (_, n) => Date.now() + Math.floor(n / 100) - (n > 700 ? 5000 : 0));
  const clock = vi.spyOn(Date, "now");
  const ids = times.map((time) => {
    clock.mockReturnValue(time);
    return newId();
  });
  expect(ids.toSorted()).toEqual(ids);
  expect(ids.filter((id) => !isUuid(id) || id[14] !== "7")).toEqual([]);
  expect(Number.parseInt(ids[0].replace("-", "").slice(0, 12), 16)).toBe(times[0]);
  expect(new Set(ids.map(randomPart)).size).toBe(ids.length);
});
