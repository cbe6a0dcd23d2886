import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { callTool, makeCalls, needs, needsProgram, needsSandbox, tempFolder, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";

const lsp = (operation, path, line?, column?) => callTool("lsp", { operation, path, line, column });
const edit = (path, old_text, new_text) => callTool("edit_file", { path, old_text, new_text });
const thread = { sandbox: "workspace-write" } as const;

// rustup looks for its toolchains in the home folder, which tests replace.
const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(userInfo().homedir, ".rustup") };
const runs = (program) => spawnSync(program, ["--version"], { env: { ...process.env, ...env } }).status === 0;
const needsRust = (context) => needs(context, runs("rust-analyzer") && runs("cargo"), "rust-analyzer and cargo");
const CRATE = {
  "Cargo.toml": '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n',
  "src/util.rs": "pub fn twice(n: i32) -> i32 {\n    n * 2\n}\n",
  "src/main.rs": "mod util;\nfn main() {\n    util::twice(2);\n}\n",
};

test("gopls finds references, and an edit's errors in a caller", { timeout: 60_000 }, async (context) => {
  for (const program of ["go", "gopls"]) needsProgram(context, program);
  needsSandbox(context);
  const files = {
    "go.mod": "module demo\n",
    "lib.go": "package main\nfunc f(n int) {}\n",
    "main.go": "package main\nfunc main() { f(1) }\n",
  };
  const calls = [lsp("references", "main.go", 2, 15), edit("lib.go", "int", "string")];
  const { told } = await makeCalls(calls, { files, thread });
  expect(told[0]).toMatch(/^lib\.go:2:6 .*\nmain\.go:2:15 /);
  expect(told[1]).toMatch(/errors:\nmain\.go:2:17 error: cannot use 1/);
});

test("rust-analyzer's first answer waits for the project to load", { timeout: 60_000 }, async (context) => {
  needsRust(context);
  needsSandbox(context);
  const calls = [
    lsp("definition", "src/main.rs", 3, 11),
    edit("src/util.rs", "n * 2", "true"),
    lsp("diagnostics", "src/main.rs"),
  ];
  const { told } = await makeCalls(calls, { files: CRATE, env, thread });
  expect(told[0]).toMatch(/^src\/util\.rs:1:8 pub fn twice/);
  expect(told[1]).toMatch(/errors:\nsrc\/util\.rs:2:5 error: expected i32, found bool/);
  expect(told[2]).toMatch(/^No problems were found\.\n.*cargo check finds/);
});

test("a crate that does not load is given as the reason for an empty answer, and for an unchecked edit", async (context) => {
  needsRust(context);
  const ask = lsp("definition", "src/main.rs", 3, 11);
  const { told } = await makeCalls([ask, ask, edit("src/util.rs", "n * 2", "true")], {
    files: { ...CRATE, "Cargo.toml": "[package" },
    env,
  });
  expect(told[0]).toMatch(/^No definition was found\.\nThe server's answers may be incomplete: Failed to load/);
  expect(told[1]).toBe("No definition was found.");
  expect(told[2]).toContain("The edit was not checked for errors. Failed to load");
});

test("a stand-in for a server that is not installed leads to the command that installs it", async () => {
  const folder = tempFolder();
  writeFiles(folder, { "rust-analyzer": "#!/bin/sh\necho 'not in this toolchain' >&2; exit 1\n" });
  chmodSync(join(folder, "rust-analyzer"), 0o755);
  const options = { files: CRATE, env: { PATH: `${folder}:${process.env.PATH}` } };
  const { told } = await makeCalls([lsp("symbols", "src/main.rs")], options);
  expect(told[0]).toMatch(/not in this toolchain\nInstall it with: rustup component add rust-analyzer/);
});
