import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { sandboxBackends, tempFolder, writeFiles } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { trim } from "../../src/caches/trim.ts";
import { Slot } from "../../src/slot.ts";
import { confine, run, sharedSandbox, useBackend, workspace } from "../helpers.ts";

const CACHE = '"${XDG_CACHE_HOME:-$HOME/.cache}"';

function withHome(files = {}) {
  const { root, project, codexHome } = workspace({ "user/.cache/tool/theirs": "theirs", "other/a": "", ...files });
  const env = { PATH: process.env.PATH, HOME: join(root, "user") };
  return { root, inFolder: (cwd = project) => ({ cwd, env, confinement: confine(cwd, codexHome) }) };
}

describe.each(sandboxBackends())("under %s", (backend) => {
  useBackend(backend);

  test("a cache stays warm for its project, also beside a running sandbox, and reaches neither another nor the user", async () => {
    const { root, inFolder } = withHome();
    await run(`mkdir -p ${CACHE}/tool; echo own >${CACHE}/tool/own`, inFolder());
    const read = (options) => run(`cat ${CACHE}/tool/own`, options).then(({ stdout }) => stdout);
    expect(await read({ ...inFolder(), sandbox: sharedSandbox().sandbox })).toBe("own\n");
    expect([await read(inFolder()), await read(inFolder(join(root, "other")))]).toEqual(["own\n", ""]);
    expect(readdirSync(join(root, "user/.cache/tool"))).toEqual(["theirs"]);
  });

  test("an ordinary user can remove all that the caches leave", async () => {
    const options = withHome().inFolder();
    await run(`echo own >${CACHE}/tool/own`, options);
    const state = options.confinement.stateFolder!;
    const isClosed = (name) => (lstatSync(join(state, name)).mode & 0o40700) === 0o40000;
    expect(readdirSync(state, { recursive: true, encoding: "utf8" }).filter(isClosed)).toEqual([]);
  });

  test("a credential in a cache stays hidden, also if an earlier command took its folder away", async () => {
    const { root, inFolder } = withHome({ "user/.cache/huggingface/hub/a": "" });
    await run("rm -rf ~/.cache/huggingface", inFolder());
    writeFiles(root, { "user/.cache/huggingface/token": "secret", "user/.cache/tool/token": "secret" });
    const options = inFolder();
    options.confinement.hidden.push(...["huggingface", "tool"].map((name) => join(root, "user/.cache", name, "token")));
    expect((await run(`cat {~/.cache,${CACHE}}/{huggingface,tool}/token; echo ran`, options)).stdout).toBe("ran\n");
  });

  test("Yarn's archives and uv's folders are found as what they are, and not as links", async () => {
    const archive = "@scope-used-npm-1.0.0-0123456789-10c0.zip";
    const { inFolder } = withHome({
      [`user/.yarn/berry/cache/${archive}`]: "",
      "user/.cache/uv/archive-v0/id/six.py": "six\n",
    });
    const options = inFolder();
    writeFiles(options.cwd, { "yarn.lock": '  resolution: "@scope/used@npm:1.0.0"\n', "pyproject.toml": "" });
    const script = `stat -c %F "\${YARN_GLOBAL_FOLDER:-$HOME/.yarn/berry}"/cache/${archive} ${CACHE}/uv/archive-v0/id
      cat ${CACHE}/uv/archive-v0/id/six.py`;
    expect((await run(script, options)).stdout).toBe("regular empty file\ndirectory\nsix\n");
  });

  test("pnpm is given a store outside the project, and npm does not see that setting", async () => {
    const { root, inFolder } = withHome({ "user/.local/share/pnpm/store/v10/file": "theirs\n" });
    const options = inFolder();
    expect((await run("env | grep -c ^npm_config_store_dir", options)).stdout).toBe("0\n");
    writeFiles(options.cwd, { "pnpm-lock.yaml": "" });
    const script = 'cd "$npm_config_store_dir"; test "$PWD" = "$pnpm_config_store_dir" && touch own && cat v10/file';
    expect((await run(script, options)).stdout).toBe("theirs\n");
    expect(readdirSync(join(root, "user/.local/share/pnpm/store"))).toEqual(["v10"]);
  });

  test("a cache folder that the user has made writable is the real one", async () => {
    const { root, inFolder } = withHome();
    const options = inFolder();
    options.confinement.writable.push(join(root, "user/.cache"));
    await run(`echo own >${CACHE}/tool/own`, options);
    expect(readFileSync(join(root, "user/.cache/tool/own"), "utf8")).toBe("own\n");
  });
});

test("the caches that were used longest ago go first, and those in use stay", () => {
  const state = tempFolder();
  const slots = ["in use", "old", "recent"].map((name, index) => {
    const slot = Slot.take(state, name)!;
    writeFiles(slot.folder, { "module/file": "x".repeat(1_000_000) });
    chmodSync(join(slot.folder, "module"), 0o555);
    utimesSync(slot.project, index + 1, index + 1);
    return slot;
  });
  for (const slot of slots.slice(1)) slot.close();
  onTestFinished(() => {
    slots[0]!.close();
    trim(state, 0);
  });
  trim(state, 1_500_000);
  expect(slots.map(({ project }) => existsSync(project))).toEqual([true, false, true]);
});
