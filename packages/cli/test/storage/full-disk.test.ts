import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { CODEX_BIN, needsSandbox, runCodex, say, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

/** Runs a script in which `codex` is a command, and gives all that it printed. */
async function sh(project: TestProject, script: string, prefix: string[] = []) {
  const whole = `exec 2>&1 </dev/null; codex() { "${process.execPath}" "${CODEX_BIN}" "$@"; }; ${script}; true`;
  const [program, ...args] = [...prefix, "sh", "-c", whole];
  return (await promisify(execFile)(program, args, { cwd: project.cwd, env: project.env })).stdout;
}

/** The home folder is a disk of 1 MB, which `fill` fills. */
function onSmallDisk(project: TestProject, script: string) {
  const prefix = ["unshare", "--map-root-user", "--mount"];
  const start = `cd ~/.codex; mount -t tmpfs -o size=1m none "$PWD"; cp config.toml ~/.codex; cd ~/.codex`;
  return sh(project, `${start}; fill() { cat /dev/zero >fill 2>/dev/null; }; ${script}`, prefix);
}

test("a full disk is named as the cause, and what was stored stays", async (context) => {
  needsSandbox(context);
  const project = await TestProject.create();
  const output = await onSmallDisk(
    project,
    "codex memory add first; fill; codex memory add second; codex mcp add a -- true; rm fill; codex memory list; cat config.toml",
  );
  for (const file of ["agent_memories.sqlite", "config.toml"])
    expect(output).toContain(`${file}: the disk is full. Free some space`);
  expect(output).toMatch(/workspace +first\nmodel = /);
});

test("a client's file that finds no room to grow stays as it was", async (context) => {
  needsSandbox(context);
  const project = await TestProject.create();
  const params = { path: `${project.codexHome}/notes`, dataBase64: Buffer.alloc(20_000, "x").toString("base64") };
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { id: 2, method: "fs/writeFile", params },
  ];
  project.write({ requests: requests.map((request) => `${JSON.stringify(request)}\n`).join("") });
  const output = await onSmallDisk(
    project,
    `echo mine >notes; fill; codex app-server <${project.path("requests")}; cat notes`,
  );
  expect(output).toMatch(/the disk is full.*\nmine\n$/);
});

test("a thread whose file could not grow has no damaged line", async () => {
  const project = await TestProject.create({ replies: [say("long ".repeat(60_000)), say("ok")] });
  expect(await sh(project, "ulimit -f 200; codex exec go")).toContain("Cannot save the thread");
  const resumed = await runCodex(project, ["exec", "resume", "--last", "more"]);
  expect([resumed.stdout, resumed.stderr.match(/damaged/)]).toEqual(["ok\n", null]);
});
