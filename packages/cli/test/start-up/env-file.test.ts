import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { callTool, makeCalls, needsSandbox, runCodex, runCommand, say, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

async function runWith(envFile: string, command: string, env = {}) {
  const project = await TestProject.create({
    replies: [runCommand(command), say("ok")],
    homeFiles: { ".env": envFile },
    files: { ".env": "FROM_PROJECT=1\n", ".codex/.env": "FROM_PROJECT=1\n" },
  });
  const run = await runCodex(project, ["exec", "--yolo", "go"], { env });
  const { headers, toolResults } = await project.model.request(1);
  return { run, headers, output: toolResults[0]?.split("Output:\n")[1] };
}

test("the home folder's .env wins over the environment, and its key is kept from commands", async () => {
  const file = '\ufeffTEST_MODEL_KEY=from-file\r\n# NOTE=1\r\nstray line\r\nexport BOTH="a b" # why\r\n';
  const { headers, output } = await runWith(file, 'echo "$BOTH|$TEST_MODEL_KEY|$NOTE|$FROM_PROJECT"', { BOTH: "env" });
  expect([headers.authorization, output]).toEqual(["Bearer from-file", "a b|||\n"]);
});

test("a value can name other variables, except in single quotes", async () => {
  const file = ["Z=$OUTER:z", 'A="${Z}:a$UNSET"', "B='$Z'", 'C="\\$Z"'].join("\n");
  expect((await runWith(file, 'echo "$A $B $C"', { OUTER: "o" })).output).toBe("o:z:a $Z $Z\n");
});

test("names that steer the program are refused", async () => {
  const { run, output } = await runWith("CODEX_HOME=/absent\ncodex_x=1\nHOME=/absent\n", 'echo "$CODEX_HOME$codex_x"');
  expect(output).toBe("\n");
  expect(run.stderr.match(/(?<=cannot set )\w+/g)).toEqual(["CODEX_HOME", "codex_x", "HOME"]);
});

test("a .env that cannot be read is a warning", async () => {
  const project = await TestProject.create({ replies: [say("ok")] });
  mkdirSync(join(project.codexHome, ".env"));
  const run = await runCodex(project, ["exec", "go"]);
  expect(run).toMatchObject({ stdout: "ok\n", stderr: expect.stringMatching(/warning: Cannot read .*\.env/) });
});

test("a server in another program reads it too, and hides it from the sandbox", async (context) => {
  needsSandbox(context);
  const path = "../home/.codex/.env";
  const { app, told } = await makeCalls([runCommand(`cat ${path}; echo $PLAIN`), callTool("read_file", { path })], {
    homeFiles: { ".env": "TEST_MODEL_KEY=from-file\nPLAIN=passed-on\n" },
    thread: { sandbox: "read-only" },
  });
  expect(app.model.requests[0]?.headers.authorization).toBe("Bearer from-file");
  expect(told).toEqual([expect.stringContaining("passed-on"), expect.stringContaining(".env")]);
  expect(told.join()).not.toContain("from-file");
});
