import { spawnSync } from "node:child_process";
import { linkSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, sandboxBackends } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { sandboxWarning } from "../src/index.ts";
import { landlock } from "../src/landlock/backend.ts";
import { confine, run, useBackend, workspace } from "./helpers.ts";

describe.each(sandboxBackends().filter((name) => name === "landlock"))("%s", (backend) => {
  useBackend(backend);

  test("says that it cannot protect .git, which is so", async () => {
    const { project, codexHome } = workspace();
    const confinement = confine(project, codexHome);
    expect(await sandboxWarning(confinement, project)).toMatch(/landlock.*CAN write .*\.codex.*\.git.*modes and times/);
    expect((await run("touch .git/a", { cwd: project, confinement })).exitCode).toBe(0);
  });

  test("has nothing to add to read-only on a recent kernel", () => {
    const { project, codexHome } = workspace();
    const confinement = confine(project, codexHome, { type: "readOnly" });
    expect(landlock(6).caveats(confinement)).toEqual([]);
    expect(landlock(5).caveats(confinement)).toEqual([expect.stringContaining("signals")]);
  });

  test("fixes the entries beside a hidden file, says so, and leaves the rest writable", async () => {
    const { project, codexHome } = workspace({ "project/.env": "secret", "project/a": "", "project/src/a": "" });
    linkSync(join(project, ".env"), join(project, "alias"));
    const confinement = confine(project, codexHome);
    confinement.hidden.push(join(project, ".env"));
    expect(await sandboxWarning(confinement, project)).toContain(`entries directly in ${project}.`);
    const script = "echo 1 >a; echo 2 >src/new; echo 3 >new; cat .env alias a src/new new";
    expect((await run(script, { cwd: project, confinement })).stdout).toBe("1\n2\n");
  });

  test("leaves the network off under an allow-list, and says so", async () => {
    const { project, codexHome } = workspace();
    const confinement = { ...confine(project, codexHome), allowedDomains: ["127.0.0.1"] };
    expect(await sandboxWarning(confinement, project)).toContain("the network stays off");
    const argv = [process.execPath, "-e", 'net.createServer().listen(0, "127.0.0.1").unref()'];
    expect((await run("", { argv, confinement })).stderr).toContain("EPERM");
  });

  test("reports a missing program as a shell does", async () => {
    const { project, codexHome } = workspace();
    const result = await run("", { argv: ["no-such-program"], confinement: confine(project, codexHome) });
    expect(result).toMatchObject({ exitCode: 127, stderr: "Cannot start no-such-program: no such file.\n" });
  });

  test("with its first version's rights, still lets no file outside be emptied", (context) => {
    needsProgram(context, "python3");
    const { root, project, codexHome } = workspace({ outside: "kept" });
    const script = `python3 -c 'import os; os.truncate("../outside", 0)'
      python3 -c 'import os; os.open("../outside", os.O_RDONLY | os.O_TRUNC)'; echo in >a; cat a`;
    const command = { argv: ["bash", "-c", script], cwd: project, env: process.env };
    const { argv, env } = landlock(1).launch(command, confine(project, codexHome), "none");
    const { stdout, stderr } = spawnSync(argv[0], argv.slice(1), { env, encoding: "utf8" });
    expect([stdout, readFileSync(join(root, "outside"), "utf8")]).toEqual(["in\n", "kept"]);
    expect(stderr.match(/PermissionError/g)).toHaveLength(2);
  });
});
