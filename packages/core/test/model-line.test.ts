import { connect, resolveProvider } from "@codex/models";
import { expect, test, vi } from "vitest";
import { ModelLine } from "../src/model-line.ts";

vi.mock("@codex/models", async (original) => ({
  ...(await original()),
  connect: vi.fn<() => Promise<object>>(() => Promise.resolve({ close() {} })),
}));

test.for(["tiny", "embedded/tiny"])("the embedded model gets the window of [models.%j]", async (key) => {
  const config = { models: { [key]: { context_window: 16_000 } } };
  const choice = { provider: resolveProvider("embedded", config, {}), model: "tiny" };
  const { profile } = await new ModelLine({ codexHome: "/nowhere", env: {} }).open(choice, config);
  const options = vi.mocked(connect).mock.lastCall?.[1];
  expect([profile.contextWindow, options?.contextWindow]).toEqual([16_000, 16_000]);
});
