import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { callTool, type ProjectOptions, runCommand, say, stall, TestProject, TINY_PNG } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";
import { startCodex } from "../src/index.ts";

const ROOT = join(import.meta.dirname, "../../../..");
const run = promisify(execFile);

async function open(options: ProjectOptions, more = {}) {
  const project = await TestProject.create(options);
  const codex = await startCodex({ env: project.env, workspace: project.cwd, sandbox: "danger-full-access", ...more });
  onTestFinished(() => codex.close());
  return { project, codex, thread: await codex.startThread() };
}

test("callbacks see, reject and approve calls, and a tool's error goes to the model", async () => {
  const seen: string[] = [];
  const onToolCall = ({ name, input }) => (
    seen.push(name),
    input.cmd === "touch a" ? { reject: "not that" } : undefined
  );
  const tools = [{ name: "mine", description: "Fails.", run: () => Promise.reject(new Error("no stock")) }];
  const calls = [...["a", "b", "c"].map((name) => runCommand(`touch ${name}`)), callTool("mine")];
  const options = {
    approvalPolicy: "untrusted",
    tools,
    onToolCall,
    onApproval: ({ command }) => command === "touch b",
  };
  const { project, thread } = await open(
    { replies: [calls, say("done")], files: { "n.txt": "NOTES", "p.png": TINY_PNG } },
    options,
  );
  const result = await thread.run("go", { attachments: [project.path("n.txt"), project.path("p.png")] });
  expect(result).toMatchObject({ status: "completed", text: "done", usage: { inputTokens: 20 } });
  expect([seen.length, ...["a", "b", "c"].map((name) => project.read(name))]).toEqual([4, null, "", null]);
  expect((await thread.trajectory())[0]?.steps.map(({ observation }) => observation).join()).toMatch(
    /^not that,[^]*no stock$/,
  );
  expect(JSON.stringify(project.model.requests[0]?.body)).toMatch(/NOTES.*data:image\/png/);
});

test("leaving a stream cancels its turn, and the thread goes on", async () => {
  const { thread } = await open({ replies: [[say("partial"), stall()], say("again")] });
  for await (const event of thread.stream("go")) if (event.type === "text") break;
  expect((await thread.run("more")).text).toBe("again");
  await expect(
    thread
      .stream("x", { attachments: ["/no/such"] })
      [Symbol.asyncIterator]()
      .next(),
  ).rejects.toThrow(/Cannot attach/);
});

test(
  "outside the checkout, the packed package runs the examples, and its types hold",
  { timeout: 120_000 },
  async () => {
    const write = (path) => callTool("write_file", { path, content: "x" });
    const project = await TestProject.create({
      replies: [
        callTool("count_stock", { product: "apples" }),
        say("Twelve."),
        [write("a.md"), write("a.js")],
        say("Edited.", { chunk: 2 }),
      ],
      files: {
        "typed.mts": `import { startCodex, type RunResult } from "codex-agent";
        const thread = await (await startCodex()).startThread({ tools: [{ name: "a", description: "", run: (input) => input.x }] });
        export const result: RunResult = await thread.run("go");
        export const wrong: number = result.text;`,
      },
    });
    const modules = project.path("node_modules");
    const installed = join(modules, "codex-agent");
    // npm would run `prepare`, which rebuilds the files that other tests are running. So it packs a copy with no scripts.
    const copy = project.path("../copy");
    const { scripts: _, ...manifest } = (await import("../../../../package.json")).default;
    for (const folder of ["dist", "docs"])
      cpSync(join(ROOT, folder), join(copy, folder), { recursive: true, filter: (path) => !path.endsWith("/cache") });
    project.write({ "../copy/package.json": JSON.stringify(manifest) });
    await run("npm", ["pack", "--silent", "--offline"], { cwd: copy, env: project.env });
    mkdirSync(installed, { recursive: true });
    await run(
      "tar",
      ["-xzf", readdirSync(copy).find((name) => name.endsWith(".tgz"))!, "-C", installed, "--strip-components=1"],
      { cwd: copy },
    );
    const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
    for (const name of new Set(dependencies.map((each) => each.split("/")[0]!)))
      symlinkSync(join(ROOT, "node_modules", name), join(modules, name));

    const example = async (name) => {
      cpSync(join(installed, "docs/examples", name), project.path(name));
      return (await run(process.execPath, [name], { cwd: project.cwd, env: project.env })).stdout;
    };
    expect([await example("sdk-tool.mjs"), project.model.requests[1]?.toolResults]).toEqual(["Twelve.\n", ["12"]]);
    expect([await example("sdk-stream.mjs"), project.read("a.md"), project.read("a.js")]).toEqual([
      "Edited.\ncompleted\n",
      "x",
      null,
    ]);
    const checked = run(
      join(ROOT, "node_modules/.bin/tsc"),
      ["--noEmit", "--strict", "--module", "nodenext", "typed.mts"],
      { cwd: project.cwd },
    );
    await expect(checked).rejects.toMatchObject({
      stdout: expect.stringMatching(/^typed\.mts\(4,.*not assignable to type 'number'\.\n$/),
    });
  },
);

test("a misspelt option is refused by name", async () => {
  const { project, codex, thread } = await open({ replies: [] });
  await expect(startCodex({ env: project.env, cwd: "." } as never)).rejects.toThrow('no option "cwd"');
  await expect(codex.startThread({ sandboxMode: "read-only" } as never)).rejects.toThrow('no option "sandboxMode"');
  await expect(thread.run("go", { maxStep: 1 } as never)).rejects.toThrow('no option "maxStep"');
});
