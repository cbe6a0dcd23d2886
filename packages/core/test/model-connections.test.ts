import { resolveProvider } from "@codex/models";
import { expect, test } from "vitest";
import { ModelConnections } from "../src/model-connections.ts";

/** Opens each embedded model in turn. Returns the windows that they were loaded with, and the last one's profile. */
async function open(config, models) {
  const windows = [];
  const connectEmbedded = ({ contextWindow }) => {
    windows.push(contextWindow);
    return Promise.resolve({ close() {} });
  };
  const connections = new ModelConnections({ codexHome: "/nowhere", env: {}, connectEmbedded });
  const provider = resolveProvider("embedded", config, {});
  let profile;
  for (const model of models) ({ profile } = await connections.open({ provider, model }, config));
  return { windows, profile };
}

test.for(["tiny", "embedded/tiny"])("the embedded model gets the window of [models.%j]", async (key) => {
  const { windows, profile } = await open({ models: { [key]: { context_window: 16_000 } } }, ["tiny"]);
  expect(windows).toEqual([16_000]);
  expect(profile).toMatchObject({ contextWindow: 16_000, supportsVision: false, traits: { editing: "fileTools" } });
});

test("a second embedded model does not get the first one's window", async () => {
  const config = { models: { small: { context_window: 4000 }, large: { context_window: 16_000 } } };
  expect((await open(config, ["small", "large"])).windows).toEqual([4000, 16_000]);
});
