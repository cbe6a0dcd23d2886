import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AT_FDCWD, syscallNumber, words } from "@codex/host";
import { needsProgram, tempFolder } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";
import { BATCH_ADDRESS, builtInStep, helperExecutable, LOOP } from "../../src/linux/helper/executable.ts";
import { Helper, HelperGone } from "../../src/linux/helper/helper.ts";

const TOOLS = { x64: "x86_64", arm64: "aarch64" };

test.for(["x64", "arm64"])("the helper's bytes for %s are what its source assembles to", (architecture, context) => {
  const prefix = `${TOOLS[architecture]}-linux-gnu-`;
  needsProgram(context, `${prefix}as`);
  const syntax = architecture === "x64" ? [".intel_syntax noprefix"] : [];
  const cwd = tempFolder({ "loop.s": [...syntax, ...LOOP[architecture].map(([, source]) => source), ""].join("\n") });
  execFileSync(`${prefix}as`, ["loop.s", "-o", "loop.o"], { cwd });
  execFileSync(`${prefix}objcopy`, ["-O", "binary", "-j", ".text", "loop.o", "loop"], { cwd });
  expect(readFileSync(join(cwd, "loop"), "hex")).toBe(LOOP[architecture].map(([bytes]) => bytes).join(""));
});

test("the other processor's helper runs a step, and follows the branch for its result", async (context) => {
  const other = process.arch === "x64" ? "arm64" : "x64";
  needsProgram(context, `qemu-${TOOLS[other]}`);
  const program = join(tempFolder(), "helper");
  writeFileSync(program, helperExecutable(other), { mode: 0o755 });
  const child = spawn(`qemu-${TOOLS[other]}`, [program], { stdio: ["ignore", "ignore", "inherit", "pipe", "pipe"] });
  const [bad, code, result, exit] = [0, 8, 16, 24 + 88].map((offset) => BATCH_ADDRESS + offset);
  const step = (name, first, ...next) => words(syscallNumber(name, other)!, first, 0, 0, 0, 0, 0, result, ...next);
  const wrong = builtInStep("exit");
  const batch = Buffer.concat([
    words(-1, 42, 0),
    step("listen", bad, wrong, wrong, exit),
    step("exit_group", code, 0, 0, 0),
  ]);
  // Unused arguments are read too.
  for (const at of [24, 24 + 88]) words(...Array(5).fill(result)).copy(batch, at + 16);
  child.stdio[3].write(Buffer.concat([words(batch.length), batch, words(BATCH_ADDRESS + 24)]));
  expect(await once(child, "exit")).toEqual([42, null]);
});

test("a batch passes results on, stops at its first failure, and hands files over", async () => {
  const helper = await Helper.spawn();
  onTestFinished(() => helper.close());
  const folder = tempFolder({ a: "text" });
  const open = (batch, name) => batch.call("openat", AT_FDCWD, join(folder, name), 0);
  const failing = helper.run((batch) => {
    batch.send(open(batch, "a"));
    open(batch, "missing");
    batch.call("mkdirat", AT_FDCWD, join(folder, "never"), 0o755);
  });
  await expect(failing).rejects.toMatchObject({ code: "ENOENT", message: "openat failed with ENOENT" });
  await expect(helper.run((batch) => open(batch, "never"))).rejects.toThrow("ENOENT");

  const copy = await helper.fork();
  const { descriptor } = await copy.run((batch) => batch.send(open(batch, "a")));
  expect(readFileSync(descriptor, "utf8")).toBe("text");
  closeSync(descriptor);
  process.kill(copy.pid, "SIGKILL");
  await expect(copy.run((batch) => batch.call("getuid"))).rejects.toBeInstanceOf(HelperGone);
});
