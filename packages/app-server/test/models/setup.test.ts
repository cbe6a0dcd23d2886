import { readFileSync } from "node:fs";
import { join } from "node:path";
import { say, scriptedModel, startApp } from "@codex/testkit";
import { expect, test } from "vitest";
import { readAddress, readKeyEntry } from "../../src/setup/entries.ts";

test.for([
  [" localhost:8080/v1/ ", "http://localhost:8080/v1"],
  ["HTTPS://Example.com/v1/chat/completions", "https://example.com/v1"],
  ["example.com/api?api-version=1", "https://example.com/api?api-version=1"],
  ["gpu-box:8000", "http://gpu-box:8000"],
])("the address %s is read as %s", ([typed, read]) => expect(readAddress(typed)).toBe(read));

test.for(["sk-secret", "ftp://secret/", "https://me:secret@example.com", "https://example.com/?key=secret"])(
  "the address %s is refused, and not repeated",
  (typed) => expect(() => readAddress(typed)).toThrow(/^(?!.*secret).*address/),
);

test("only what is clearly a variable's name is taken for one", () => {
  const read = (typed) => readKeyEntry(typed, { MY_KEY: "x" });
  for (const typed of ["MY_KEY", "$MY_KEY", "${MY_KEY}"])
    expect(read(typed)).toEqual({ type: "variable", name: "MY_KEY" });
  for (const typed of ["gsk_a1", '"gsk_a1"', "export MY_KEY='gsk_a1'", "Bearer gsk_a1\r\n"])
    expect(read(typed)).toEqual({ type: "apiKey", key: "gsk_a1" });
  expect(read("UNSET_NAME").type).toBe("apiKey");
  expect(() => read("$gsk_a1")).toThrow("leave out the $");
});

test("a thread begun before the set-up works after it, unless its model was named", async () => {
  const app = await startApp();
  await app.request("config/value/write", {
    keyPath: "model_providers.test.env_key",
    value: "UNSET",
    mergeStrategy: "replace",
  });
  const [open, named] = [await app.startThread(), await app.startThread({ model: "gpt-5.5" })];
  expect((await app.runTurn(open, "early")).status).toBe("failed");

  const server = await scriptedModel(() => say("Hello."), { models: ["one", "two"] });
  const setup = { address: server.url, key: "TEST_MODEL_KEY", makesDefault: true };
  expect(await app.request("modelProvider/setup/check", setup)).toMatchObject({
    fault: { field: "model", canBeSaved: false },
    models: ["one", "two"],
  });
  expect((await app.request("modelProvider/setup/check", { ...setup, model: "two" })).fault).toBeNull();
  await app.request("modelProvider/setup/save", { ...setup, model: "two" });
  expect(readFileSync(join(app.project.codexHome, "config.toml"), "utf8")).toContain('env_key = "TEST_MODEL_KEY"');

  expect((await app.runTurn(open, "again")).reply).toBe("Hello.");
  expect(server.requests.at(-1)).toMatchObject({
    headers: { authorization: "Bearer test-model-key" },
    body: { model: "two" },
  });
  expect((await app.runTurn(named, "hi")).status).toBe("failed");
});
