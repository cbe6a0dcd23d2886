// A first use that fails. One that works is what scripts/lib/fetch-test-model.mjs does.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, rawServer, tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { ggufHeader, openEmbedded } from "./fixtures.ts";

async function firstUse(env, signal = new AbortController().signal) {
  const codexHome = tempFolder({ "m.gguf": ggufHeader() });
  const ask = openEmbedded({ codexHome, env });
  const reply = await ask({ model: join(codexHome, "m.gguf") }, signal);
  return {
    ...reply,
    leftOver: readdirSync(join(codexHome, "embedded/runtime")).filter((name) => name !== ".write-lock"),
  };
}

async function withRegistry(handler) {
  return { PATH: process.env.PATH, HOME: tempFolder(), npm_config_registry: await rawServer(handler) };
}

test("without npm, the error names the other ways", async () => {
  const { error, leftOver } = await firstUse({ PATH: tempFolder() });
  expect(error.message).toMatch(/needs npm.*Ollama or LM Studio/);
  expect(leftOver).toEqual([]);
});

test("the size is stated, and a registry's refusal leaves nothing half installed", async (context) => {
  needsProgram(context, "npm");
  const reply = await firstUse(await withRegistry((_request, response) => response.writeHead(404).end("{}")));
  expect(reply.notices).toEqual([expect.stringContaining("node-llama-cpp 3.21.1 (about 85 MB)")]);
  expect(reply.error.message).toMatch(/npm could not install the model runtime \(.*404/);
  expect(reply.leftOver).toEqual([]);
});

test("an abort stops the install", async (context) => {
  needsProgram(context, "npm");
  const turn = new AbortController();
  const reply = await firstUse(await withRegistry(() => turn.abort()), turn.signal);
  expect(reply).toMatchObject({ last: { type: "aborted" }, leftOver: [] });
});
