import { connect, resolveProvider } from "@codex/models";
import { expect, test, vi } from "vitest";
import { ModelConnections } from "../src/model-connections.ts";

vi.mock("@codex/models", async (original) => ({
  ...(await original()),
  connect: vi.fn<() => Promise<object>>(() => Promise.resolve({ close() {} })),
}));

test.for(["tiny", "embedded/tiny"])("the embedded model gets the window of [models.%j]", async (key) => {
  const config = { models: { [key]: { context_window: 16_000 } } };
  const choice = { provider: resolveProvider("embedded", config, {}), model: "tiny" };
  const { profile } = await new ModelConnections({ codexHome: "/nowhere", env: {} }).open(choice, config);
  const options = vi.mocked(connect).mock.lastCall?.[1];
  expect([profile.contextWindow, options?.contextWindow]).toEqual([16_000, 16_000]);
});

test("a second embedded model does not get the first one's window", async () => {
  const config = { models: { small: { context_window: 4000 }, large: { context_window: 16_000 } } };
  const line = new ModelConnections({ codexHome: "/nowhere", env: {} });
  const provider = resolveProvider("embedded", config, {});
  for (const model of ["small", "large"]) await line.open({ provider, model }, config);
  expect(vi.mocked(connect).mock.lastCall?.[1].contextWindow).toBe(16_000);
});
