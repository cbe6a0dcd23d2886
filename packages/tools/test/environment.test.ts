import { readFileSync } from "node:fs";
import { join } from "node:path";
import { needsProgram, tempFolder } from "@codex/testkit";
import { describe, expect, test } from "vitest";
import { type EnvPolicy, ShellEnvironment } from "../src/index.ts";
import { ENV_POLICY, outputOf, toolbox } from "./helpers.ts";

function withProfile(profile, env = {}, timeoutMs?) {
  const HOME = tempFolder({ ".profile": profile });
  return new ShellEnvironment({ env: { HOME, SHELL: "/bin/sh", PATH: "/usr/bin:/bin", ...env }, timeoutMs });
}

describe("the login profile", () => {
  test("runs once, and its variables reach each command that wants them", async () => {
    const environment = withProfile("echo welcome; echo run >>runs; export MOTTO='a=b\nc'; sleep 2 &");
    const { text } = toolbox({}, { environment });
    const motto = async (login) => outputOf(await text("exec_command", { cmd: 'printf %s "$MOTTO"', login }));
    expect([await motto(true), await motto(true), await motto(false)]).toEqual(["a=b\nc", "a=b\nc", ""]);
    expect(readFileSync(join(environment.inherited.HOME!, "runs"), "utf8")).toBe("run\n");
  });

  test("cannot push an active virtualenv off the front of PATH", async () => {
    const { PATH } = await withProfile("PATH=/mine:/usr/bin", { PATH: "/venv:/usr/bin:/late" }).login();
    expect(PATH).toBe("/venv:/mine:/usr/bin:/late");
  });

  test.each(["exit 1", "sleep 600", "yes"])("is done without if it runs `%s`", async (profile) => {
    const environment = withProfile(profile, {}, 400);
    expect(await environment.login()).toBe(environment.inherited);
  });

  test.each(["/usr/bin/fish", "/absent/bash", "bash"])("SHELL=%s gives way to the system's shell", (SHELL) => {
    expect(new ShellEnvironment({ env: { SHELL } }).shell).toMatch(/^(\/usr)?\/bin\/(ba)?sh$/);
  });
});

describe("the rc file", () => {
  function variablesOf(SHELL, files, timeoutMs?) {
    const env = { HOME: tempFolder(files), SHELL, PATH: "/usr/bin:/bin" };
    return new ShellEnvironment({ env, timeoutMs }).login();
  }

  test("of bash is read after the profile", async () => {
    const files = { ".bash_profile": "export A=profile B=profile", ".bashrc": "echo hi; export B=rc; sleep 2 &" };
    expect(await variablesOf("/bin/bash", files)).toMatchObject({ A: "profile", B: "rc" });
  });

  const GUARD = "export A=above\ncase $- in *i*) ;; *) return;; esac\n";

  test("of bash is read past its return for shells that are not interactive, and the history stays whole", async () => {
    const files = { ".bashrc": `${GUARD}HISTFILESIZE=1; export B=below`, ".bash_history": "one\ntwo\n" };
    const variables = await variablesOf("/bin/bash", files);
    expect(variables).toMatchObject({ A: "above", B: "below" });
    expect(readFileSync(join(variables.HOME, ".bash_history"), "utf8")).toBe("one\ntwo\n");
  });

  test.each(["exit 1", "exec sh"])("of bash keeps the variables above that return if `%s` follows", async (rest) => {
    expect((await variablesOf("/bin/bash", { ".bashrc": GUARD + rest })).A).toBe("above");
  });

  test("of zsh is read from ZDOTDIR", async (context) => {
    needsProgram(context, "zsh");
    const plain = await variablesOf("/bin/zsh", { ".zshrc": "path+=(/mine)" });
    const moved = await variablesOf("/bin/zsh", { ".zshenv": "ZDOTDIR=~/z", "z/.zshrc": "export A=moved" });
    expect([plain.PATH, moved.A]).toEqual([expect.stringContaining(":/mine"), "moved"]);
  });

  test.each(["exit 1", "exec sh", "sleep 600", "if ("])("cannot lose the profile's variables by `%s`", async (rc) => {
    const variables = await variablesOf("/bin/bash", { ".bash_profile": "export A=profile", ".bashrc": rc }, 1500);
    expect(variables.A).toBe("profile");
  });
});

test.each([
  [{}, "HOME PLAIN"],
  [{ ignoreDefaultExcludes: true }, "HOME PLAIN my_token"],
  [{ inherit: "core" }, "HOME"],
  [{ inherit: "none", set: { NEW: "1", PROVIDER: "1" } }, "NEW"],
  [{ exclude: ["pl?i*"] }, "HOME"],
  [{ includeOnly: ["P*"] }, "PLAIN"],
])("under the policy %j, commands get %s", async (policy, expected) => {
  const env = { HOME: "/", PLAIN: "1", PROVIDER: "1", my_token: "1" };
  const options = { environment: new ShellEnvironment({ env }), secretVariables: ["PROVIDER"] };
  const { sessions } = toolbox({}, { ...options, envPolicy: { ...ENV_POLICY, ...policy } as EnvPolicy });
  const variables = await sessions.variables(false);
  expect([...Object.keys(env), "NEW"].filter((name) => name in variables).join(" ")).toBe(expected);
});

test("commands get no pager, and find ripgrep where none is installed", async () => {
  const environment = new ShellEnvironment({ env: { PATH: "/absent", PAGER: "less" } });
  const text = await toolbox({}, { environment }).text("exec_command", { cmd: "echo $PAGER; rg -V", login: false });
  expect(outputOf(text)).toMatch(/^cat\nripgrep \d/);
});
