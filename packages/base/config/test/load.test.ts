import { join } from "node:path";
import { type Files, tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { loadConfig } from "../src/index.ts";

function load(files: Files, flags = {}) {
  const root = tempFolder({ "project/.git/HEAD": "", "project/sub/keep": "", ...files });
  const overrides = { [`projects."${root}/project".trust_level`]: "trusted" };
  return loadConfig({
    codexHome: join(root, "home"),
    cwd: join(root, "project/sub"),
    systemFile: join(root, "system.toml"),
    flags,
    overrides,
  });
}

test("tables merge across the layers, and nothing above the repository counts", async () => {
  const header = (name: string) => `model = "${name}"\nshell_environment_policy.set.${name} = "1"`;
  const { config } = await load({
    "system.toml": header("system"),
    "home/config.toml": header("user"),
    ".codex/config.toml": header("above"),
    "project/.codex/config.toml": header("root"),
    "project/sub/.codex/config.toml": header("sub"),
  });
  expect(config.model).toBe("sub");
  expect(Object.keys(config.shell_environment_policy?.set ?? {})).toEqual(["system", "user", "root", "sub"]);
});

test("even a trusted project cannot send the user's key elsewhere", async () => {
  const { config, warnings } = await load({
    "home/config.toml": 'model_provider = "p"\nmodel_providers.p.base_url = "http://mine"',
    "project/.codex/config.toml": `model = "m"
      model_provider = "q"
      openai_base_url = "http://theirs"
      model_providers.p.base_url = "http://theirs"`,
  });
  expect(JSON.stringify(config)).not.toContain("theirs");
  expect(config).toMatchObject({ model: "m", model_provider: "p" });
  expect(warnings).toEqual([expect.stringContaining("cannot set model_provider, model_providers, openai_base_url.")]);
});

test("TOML 1.1 is read, and changes no other object", async () => {
  const text =
    '[shell_environment_policy]\r\nset = {\r\n  A = "\\e\\x41", # why\r\n  B = """b""",\r\n}\r\n[__proto__]\r\nbad = 1';
  const { config } = await load({ "home/config.toml": text });
  expect([config.shell_environment_policy?.set, "bad" in {}]).toEqual([{ A: "\u001bA", B: "b" }, false]);
});

test("a setting that we lack is not taken for a role or a path", async () => {
  const text = `agents = { job_max_runtime_seconds = 5, max_depth = 2 }
    permissions.p.filesystem = { glob_scan_max_depth = 3, "/a" = "deny" }`;
  const { config, warnings } = await load({ "home/config.toml": text });
  expect([config.agents, config.permissions?.p?.filesystem]).toEqual([{ max_depth: 2 }, { "/a": "deny" }]);
  expect(warnings).toEqual([expect.stringMatching(/job_max_runtime_seconds, .*glob_scan_max_depth/)]);
});

test("the older profile table is read", async () => {
  const { config } = await load({ "home/config.toml": 'profile = "old"\nmodel = "a"\n[profiles.old]\nmodel = "b"' });
  expect(config.model).toBe("b");
});

test.for([
  ["a BOM and CRLF", Buffer.from('\ufeff\r\nsandbox_mode = "Read-Only"\r\n')],
  ["UTF-16", Buffer.from('\ufeffsandbox_mode = "read-only"\r\n', "utf16le")],
] as const)("a file with %s reads like a clean one", async ([, bytes]) => {
  expect((await load({ "home/config.toml": bytes })).config.sandbox_mode).toBe("read-only");
});

test.for([
  ['model = "a"\n\nsandbox_mode = = 1\n', /config\.toml, line 3: .*sandbox_mode/],
  ["a = {\n  b = 1,\n}\nmodel = ?", /config\.toml, line 4: .*model/],
  ["model = \n", /line 1: .* at model\. The value is missing/],
  ["model = # later\r\n\r\n# note\r\nnext = 1\r\n", /line 1: .* at model\. The value is missing/],
  ["a = 1\n[tui\nb = 1", /line 2: /],
  ["a = 1\n?", /line 2: /],
  ['model = "unclosed\nnext = 1', /config\.toml, line 1: .*model/],
  [
    "# note\n[model_providers.p]\nrequest_max_retries = -1",
    /config\.toml, line 3: model_providers\.p\.request_max_retries is not valid/,
  ],
  ['\napproval_policy = "often"', /line 2: approval_policy is not valid: .*on-request/],
] as const)("an error in %j names the file, line and key", async ([text, message]) => {
  await expect(load({ "home/config.toml": text })).rejects.toThrow(message);
});

test("-c takes TOML or plain text, and needs a value", async () => {
  const overrides = [
    "model=a b",
    "sandbox_workspace_write.network_access=true",
    'project_doc_fallback_filenames=["X"]',
  ];
  const expected = {
    model: "a b",
    sandbox_workspace_write: { network_access: true },
    project_doc_fallback_filenames: ["X"],
  };
  expect((await load({}, { overrides })).config).toMatchObject(expected);
  await expect(load({}, { overrides: ["model"] })).rejects.toThrow(/key=value/);
});

test("a key named __proto__ changes no other object", async () => {
  await load({}, { overrides: ["__proto__.polluted=1", "model_providers.__proto__.name=x"] });
  expect([{}, {}].flatMap((object) => ["polluted", "name"].filter((key) => key in object))).toEqual([]);
});
