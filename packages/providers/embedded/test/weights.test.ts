import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { deadServer, tempFolder, until, writeFiles } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { obtainWeights } from "../src/weights/weights.ts";
import { fakeHub, ggufBytes, ggufHeader, recordingJob, tinyLlama } from "./fixtures.ts";

const BYTES = ggufBytes();
const REPOS = { "o/r": { "m-Q4_K_M.gguf": BYTES } };
const obtain = (model, { env }, root = tempFolder(), job = recordingJob()) => obtainWeights(model, root, env, job);
const offline = async () => ({ env: { HF_ENDPOINT: await deadServer() } });

describe("a download", () => {
  test("states its size, shows progress, and is not needed again", async () => {
    const [root, job] = [tempFolder(), recordingJob()];
    const { path } = await obtain("o/r", await fakeHub(REPOS), root, job);
    expect(readFileSync(path)).toEqual(BYTES);
    expect(job.events[0].message).toContain("Downloading o/r (4 kB)");
    expect(job.events.at(-1)).toMatchObject({ type: "progress", done: 4000, total: 4000, unit: "bytes" });
    expect((await obtain("o/r", await offline(), root)).path).toBe(path);
  });

  test.each([true, false])("that was stopped goes on in the next run (server has ranges: %s)", async (ranges) => {
    const [root, stop] = [tempFolder(), new AbortController()];
    const stalling = await fakeHub(REPOS, { send: (response, bytes) => response.write(bytes.subarray(0, 1000)) });
    const stopped = obtain("o/r", stalling, root, recordingJob(stop.signal));
    const parts = () => readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".part"));
    await until(() => stalling.downloads.length > 0 && statSync(join(root, parts()[0])).size === 1000, "the start");
    stop.abort();
    await expect(stopped).rejects.toThrow();

    const [hub, job] = [await fakeHub(REPOS, { ranges }), recordingJob()];
    expect(readFileSync((await obtain("o/r", hub, root, job)).path)).toEqual(BYTES);
    expect(job.notices()[0]).toContain("3 kB left of 4 kB");
    expect(hub.downloads).toMatchObject([{ headers: { range: "bytes=1000-" } }]);
    expect(parts()).toEqual([]);
  });

  test("that breaks off is tried again in the same run", async () => {
    const send = (response, bytes) =>
      hub.downloads.length > 1 ? response.end(bytes) : response.write(bytes.subarray(0, 9), () => response.destroy());
    const hub = await fakeHub(REPOS, { send });
    expect(readFileSync((await obtain("o/r", hub)).path)).toEqual(BYTES);
  });

  test("with the wrong checksum is deleted", async () => {
    const root = tempFolder();
    const hub = await fakeHub(REPOS, { send: (response, bytes) => response.end(Buffer.alloc(bytes.length)) });
    await expect(obtain("o/r", hub, root)).rejects.toThrow("does not match the size and checksum");
    expect(readdirSync(join(root, "models/o/r"))).toEqual([".write-lock"]);
  });

  test("happens once for two runs at the same time", async () => {
    const [root, hub] = [tempFolder(), await fakeHub(REPOS)];
    const [one, two] = await Promise.all([obtain("o/r", hub, root), obtain("o/r", hub, root)]);
    expect(one).toEqual(two);
    expect(hub.downloads).toHaveLength(1);
  });

  test("shows HF_TOKEN to the hub alone", async () => {
    const hub = await fakeHub(REPOS);
    await obtain("o/r", { env: { ...hub.env, HF_TOKEN: "token" } });
    expect(hub.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer token", "Bearer token"]);
    expect(hub.downloads[0].headers).not.toHaveProperty("authorization");
  });
});

describe("a name", () => {
  const names = ["mmproj-Q4_K_M", "m-Q8_0", "m-Q4_K_M", "big/m-F16-00001-of-00002", "big/m-F16-00002-of-00002"];
  const repos = { "o/r": Object.fromEntries(names.map((name) => [`${name}.gguf`, name])), "o/empty": { "a.md": "a" } };

  test.each([
    ["o/r", [names[2]]],
    ["o/r:q8_0", [names[1]]],
    ["o/r/m-Q8_0.gguf", [names[1]]],
    ["o/r:F16", names.slice(3)],
  ])("such as %s fetches %j", async (model, wanted) => {
    const hub = await fakeHub(repos);
    expect(readFileSync((await obtain(model, hub)).path, "utf8")).toBe(wanted[0]);
    expect(hub.downloads.map(({ path }) => path)).toEqual(wanted.map((name) => `${name}.gguf`));
  });

  test.each([
    ["o/r:Q2_K", "They include m-Q8_0.gguf, m-Q4_K_M.gguf"],
    ["o/gated", "answered 403. Check the name. A private or gated model needs HF_TOKEN"],
    ["o/empty", "neither GGUF nor safetensors"],
    ["gpt-5.5", 'has no model "gpt-5.5"'],
    ["o/..", "has no model"],
    ["o/r/../../x.gguf", "has no model"],
  ])("such as %s is refused", async (model, words) => {
    await expect(obtain(model, await fakeHub(repos))).rejects.toThrow(words);
  });
});

describe("auto", () => {
  const SECOND = { "Qwen/Qwen3-1.7B-GGUF": { "q-Q8_0.gguf": BYTES } };
  const BEST = { "Qwen/Qwen3-4B-GGUF": { "q-Q4_K_M.gguf": BYTES } };

  test("takes the best model", async () => {
    expect((await obtain("auto", await fakeHub({ ...BEST, ...SECOND }))).name).toBe("Qwen/Qwen3-4B-GGUF:Q4_K_M");
  });

  test("falls to the next with a notice, and stays with it", async () => {
    const [root, job, laterJob] = [tempFolder(), recordingJob(), recordingJob()];
    const weights = await obtain("auto", await fakeHub(SECOND), root, job);
    expect(job.notices()[0]).toMatch(/Cannot fetch Qwen\/Qwen3-4B.*403\. Trying HuggingFaceTB\/SmolLM3-3B/);
    expect(await obtain("auto", await fakeHub(BEST), root, laterJob)).toEqual(weights);
    expect(laterJob.notices()).toEqual([expect.stringContaining("default-model.json to try for Qwen/Qwen3-4B")]);
  });

  test("without the hub, uses a listed model that is here, for that run only", async () => {
    const root = tempFolder();
    await expect(obtain("auto", await offline(), root)).rejects.toThrow(/Cannot reach .* HF_ENDPOINT/);
    const weights = await obtain("Qwen/Qwen3-1.7B-GGUF:Q8_0", await fakeHub(SECOND), root);
    expect(await obtain("auto", await offline(), root)).toEqual(weights);
    expect((await obtain("auto", await fakeHub(BEST), root)).name).toContain("4B");
  });

  test("says what to do when no model can be had", async () => {
    await expect(obtain("auto", await fakeHub({}))).rejects.toThrow(/None of the default models.*--model/);
  });
});

describe("safetensors", () => {
  test("from the hub are converted, and only the result is kept", async () => {
    const { path } = await obtain("o/r", await fakeHub({ "o/r": tinyLlama() }));
    const file = readFileSync(path);
    expect([file.toString("latin1", 0, 4), file.readUInt32LE(4), file.readBigUInt64LE(8)]).toEqual(["GGUF", 3, 11n]);
    expect(readdirSync(dirname(path)).toSorted()).toEqual([".write-lock", basename(path), "index.json"]);
  });

  test("of SmolLM3 are converted under that architecture's name, unless their layers differ", async () => {
    const smol = (layers) => fakeHub({ "o/r": tinyLlama({ model_type: "smollm3", no_rope_layers: layers }) });
    const { path } = await obtain("o/r", await smol([1]));
    expect(readFileSync(path, "latin1").match(/\w+\.block_count/g)).toEqual(["smollm3.block_count"]);
    await expect(obtain("o/r", await smol([0]))).rejects.toThrow("its layers differ from SmolLM3's");
  });

  test("of another architecture are refused before the weights are fetched", async () => {
    const hub = await fakeHub({ "o/r": tinyLlama({ model_type: "mamba" }) });
    await expect(obtain("o/r", hub)).rejects.toThrow("its architecture is mamba");
    expect(hub.downloads.map(({ path }) => path)).not.toContain("model.safetensors");
  });

  test("in a folder are converted again only when they change", async () => {
    const [folder, root, job] = [tempFolder(tinyLlama()), tempFolder(), recordingJob()];
    const first = await obtain(folder, {}, root);
    expect(await obtain(folder, {}, root, job)).toEqual(first);
    expect(job.events).toEqual([]);
    writeFiles(folder, tinyLlama({ rope_theta: 5 }));
    const second = await obtain(folder, {}, root);
    expect(second.path).not.toBe(first.path);
    expect(readdirSync(dirname(first.path)).toSorted()).toEqual([".write-lock", basename(second.path)]);
  });

  test.each([
    [{ "model.safetensors": tinyLlama()["model.safetensors"].subarray(0, 5000) }, "not a whole safetensors file"],
    [{ "model.safetensors": "" }, "not a whole safetensors file"],
    [{ "config.json": "{" }, "config.json is not valid JSON"],
    [{ "tokenizer_config.json": "{}" }, "no chat template"],
    [tinyLlama({ intermediate_size: 64 }), "does not match config.json"],
    [tinyLlama({ num_hidden_layers: 2 }), "lack the tensor model.layers.1"],
  ])("that are damaged are refused (%#)", async (damage, words) => {
    await expect(obtain(tempFolder({ ...tinyLlama(), ...damage }), {})).rejects.toThrow(words);
  });
});

test("a GGUF file is used where it lies, and any other path is refused", async () => {
  const folder = tempFolder({ "m.gguf": ggufHeader(), "page.gguf": "<html>" });
  expect((await obtain(join(folder, "m.gguf"), {})).path).toBe(join(folder, "m.gguf"));
  await expect(obtain(join(folder, "page.gguf"), {})).rejects.toThrow("is not a GGUF file");
  await expect(obtain(join(folder, "gone.gguf"), {})).rejects.toThrow("no such file");
  await expect(obtain(folder, {})).rejects.toThrow("holds no model.safetensors");
});

test("a GGUF file that is cut anywhere in its header is refused", async () => {
  const [header, folder] = [ggufHeader(), tempFolder()];
  // The last 32 bytes may be padding.
  for (let length = 4; length < header.length - 32; length++) {
    writeFiles(folder, { "m.gguf": header.subarray(0, length) });
    await expect(obtain(join(folder, "m.gguf"), {}, folder)).rejects.toThrow("is not a whole GGUF file");
  }
});
