import { appendFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type AppOptions, type ProjectOptions, say, startApp, tempFolder, TINY_PNG } from "@codex/testkit";
import { expect, test } from "vitest";

async function firstRequest(options: ProjectOptions & AppOptions, cwd = ".") {
  const app = await startApp({ replies: () => say("ok"), ...options });
  await app.ask("THE-MESSAGE", { cwd: app.project.path(cwd) });
  return { app, ...app.model.requests[0]! };
}

test("the parts of the prompt come in order", async () => {
  const { text } = await firstRequest(
    {
      model: "gpt-4.1",
      config: 'developer_instructions = "DEVELOPER"',
      homeFiles: { "instructions.md": "PERSONAL", "AGENTS.md": "HOME" },
      files: {
        "AGENTS.md": "ROOT",
        "a/AGENTS.md": "REPLACED",
        "a/AGENTS.override.md": "OVERRIDE",
        "b/AGENTS.md": "ELSEWHERE",
      },
    },
    "a",
  );
  expect(text).toMatch(
    /You are Codex[^]*DEVELOPER[^]*PERSONAL[^]*HOME[^]*ROOT[^]*OVERRIDE[^]*Begin Patch[^]*<environment_context>[^]*THE-MESSAGE/,
  );
  expect(text).not.toMatch(/REPLACED|ELSEWHERE/);
});

test.for([
  ["a BOM and CRLF", Buffer.from("\ufeffone\r\ntwö\r\n")],
  ["UTF-16", Buffer.from("\ufeffone\r\ntwö", "utf16le")],
] as const)("AGENTS.md with %s reads like a clean file", async ([, bytes]) => {
  expect((await firstRequest({ files: { "AGENTS.md": bytes } })).text).toContain("AGENTS.md:\n\none\ntwö");
});

test("a blank override switches off a project's file but not the user's, and a fallback name is the last resort", async () => {
  const homeFiles = { "AGENTS.override.md": "", "AGENTS.md": "PERSONAL" };
  const files = {
    "AGENTS.override.md": " \n",
    "AGENTS.md": "SIBLING",
    "CLAUDE.md": "UNUSED",
    "a/CLAUDE.md": "FALLBACK",
  };
  const config = 'project_doc_fallback_filenames = ["CLAUDE.md"]';
  const { text } = await firstRequest({ homeFiles, files, config }, "a");
  expect(text.match(/PERSONAL|SIBLING|UNUSED|FALLBACK/g)).toEqual(["PERSONAL", "FALLBACK"]);
});

test("a project's instructions are left out only once it is marked untrusted", async () => {
  const options = { trusted: false, homeFiles: { "AGENTS.md": "PERSONAL" }, files: { "AGENTS.md": "PROJECT-RULE" } };
  const { app, text } = await firstRequest(options);
  expect(text).toContain("PROJECT-RULE");
  const { cwd, codexHome } = app.project;
  appendFileSync(join(codexHome, "config.toml"), `[projects."${cwd}"]\ntrust_level = "untrusted"\n`);
  const { thread, instructionSources } = await app.request("thread/start", { cwd });
  await app.runTurn(thread.id, "go");
  expect(app.model.requests[1]?.text.match(/PERSONAL|PROJECT-RULE/g)).toEqual(["PERSONAL"]);
  expect(instructionSources).toEqual([join(codexHome, "AGENTS.md")]);
});

test("a resumed thread is told once that its instructions were replaced, or are gone", async () => {
  let app = await startApp({ replies: () => say("ok"), files: { "AGENTS.md": "OLD-RULE" } });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  for (const change of [
    () => app.project.write({ "AGENTS.md": "NEW-RULE" }),
    () => rmSync(app.project.path("AGENTS.md")),
  ]) {
    change();
    app = await app.restart();
    await app.request("thread/resume", { threadId });
    await app.runTurn(threadId, "go");
    await app.runTurn(threadId, "go");
  }
  const told = app.model.requests.at(-1)?.text.match(/\w+-RULE|in place of the earlier|Stop following/g);
  expect(told).toEqual(["OLD-RULE", "in place of the earlier", "NEW-RULE", "Stop following"]);
  expect((await firstRequest({})).text).not.toContain("# AGENTS.md");
});

test("instructions past the cap are cut, and the warning names the setting", async () => {
  const { app, text } = await firstRequest({ files: { "AGENTS.md": `START${"é".repeat(20_000)}END` } });
  expect(text).toContain("START");
  expect(text).not.toMatch(/END|\ufffd/);
  expect(app.seen("warning")).toMatchObject([{ message: expect.stringMatching(/AGENTS\.md.*project_doc_max_bytes/) }]);
});

test("AGENTS.md cannot be a link to the stored credentials", async () => {
  const app = await startApp({ replies: [say("ok")], homeFiles: { "auth.json": '{"OPENAI_API_KEY":"STORED-KEY"}' } });
  symlinkSync(join(app.project.codexHome, "auth.json"), app.project.path("AGENTS.md"));
  await app.ask("go");
  expect(app.model.requests[0]?.text).not.toContain("STORED-KEY");
});

test("the base instructions can be replaced or left out, and a missing file is an error", async () => {
  const file = join(tempFolder({ "base.md": "MY-BASE\n" }), "base.md");
  const instructions = async (value: string) =>
    (await firstRequest({ env: { CODEX_BASE_INSTRUCTIONS_FILE: value } })).body.instructions;
  expect([await instructions(file), await instructions(""), await instructions("-")]).toEqual([
    "MY-BASE",
    undefined,
    undefined,
  ]);
  expect((await firstRequest({ config: `model_instructions_file = "${file}"` })).body.instructions).toBe("MY-BASE");
  await expect(instructions(`${file}x`)).rejects.toThrow(/CODEX_BASE_INSTRUCTIONS_FILE names .*base\.mdx/);
});

test("context is sent once, and a change goes at the end", async () => {
  const app = await startApp({ replies: () => say("ok"), files: { "AGENTS.md": "OLD-RULE" } });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "one");
  await app.runTurn(threadId, "two");
  app.project.write({ "AGENTS.md": "NEW-RULE" });
  await app.runTurn(threadId, "three", { sandboxPolicy: { type: "readOnly" } });
  const [, second, third] = app.model.requests;
  expect(second?.text.match(/OLD-RULE|<environment_context>/g)).toHaveLength(2);
  expect(third?.text.slice(0, second?.text.length)).toBe(second?.text);
  expect(third?.text.slice(second?.text.length)).toMatch(/NEW-RULE[^]*read-only[^]*three/);
});

test("the tools follow the model's family and the config", async () => {
  const names = async (options: ProjectOptions) => (await firstRequest(options)).toolNames;
  expect(await names({})).toEqual(expect.arrayContaining(["exec_command", "apply_patch", "read_file"]));
  expect(await names({})).not.toContain("edit_file");
  expect(await names({ model: "qwen3-coder" })).toContain("edit_file");
  expect(await names({ model: "qwen3-coder" })).not.toContain("apply_patch");
  const config = "features.shell_tool = false\ntools.view_image = false\ntools.update_plan.enabled = false";
  expect((await names({ config })).join()).not.toMatch(/exec_command|write_stdin|view_image|update_plan/);
});

test.for([
  ["gpt-5.5", "", [false]],
  ["gpt-5.5", 'web_search = "live"', [true]],
  ["gpt-5.5", 'web_search = "disabled"', []],
  ["other", "", []],
  ["other", "tools.web_search = true", [true]],
] as const)("hosted search for %s with `%s`", async ([model, config, access]) => {
  const tools = (await firstRequest({ model, config })).body.tools as Record<string, unknown>[];
  expect(tools.filter((tool) => tool.type === "web_search").map((tool) => tool.external_web_access)).toEqual(access);
});

test("hosted search takes its mode, sites, size and place from the config", async () => {
  const config = `web_search = "indexed"
    tools.web_search = { allowed_domains = ["a.com"], context_size = "high", location.country = "US" }`;
  expect((await firstRequest({ model: "gpt-5.5", config })).body.tools).toContainEqual({
    type: "web_search",
    external_web_access: true,
    indexed_web_access: true,
    filters: { allowed_domains: ["a.com"] },
    user_location: { type: "approximate", country: "US" },
    search_context_size: "high",
  });
});

test("images, skills and mentions in a message reach the model", async () => {
  const app = await startApp({ replies: [say("ok")], files: { "dot.png": TINY_PNG, "SKILL.md": "SKILL-STEPS" } });
  const input = [
    { type: "localImage", path: "dot.png" } as const,
    { type: "skill", name: "ship", path: "SKILL.md" } as const,
    { type: "mention", name: "cart", path: "src/cart.ts" } as const,
  ];
  await app.runTurn(await app.startThread(), "", { input });
  expect(JSON.stringify(app.model.requests[0]?.body)).toMatch(/data:image\/png;base64[^]*SKILL-STEPS[^]*src\/cart\.ts/);
});
