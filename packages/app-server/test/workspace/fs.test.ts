import { execFileSync } from "node:child_process";
import { existsSync, readlinkSync, renameSync, symlinkSync, truncateSync } from "node:fs";
import { startApp } from "@codex/testkit";
import { expect, test } from "vitest";

async function open() {
  const app = await startApp({ files: { "d/a": "hi" }, capabilities: { experimentalApi: true } });
  const path = (name) => app.project.path(name);
  const fs = (method, name, params) => app.request(`fs/${method}`, { path: path(name), ...params });
  const copy = (from, to, recursive) =>
    app.request("fs/copy", { sourcePath: path(from), destinationPath: path(to), recursive });
  symlinkSync("a", path("d/link"));
  return { app, path, fs, copy };
}

test("requests that are sent at once run in order, and bytes come back as they were", async () => {
  const { fs } = await open();
  const dataBase64 = Buffer.from([0, 255, 13, 10]).toString("base64");
  const results = await Promise.all([
    fs("createDirectory", "x/y"),
    fs("writeFile", "x/y/f", { dataBase64 }),
    fs("readFile", "x/y/f"),
  ]);
  expect(results[2]).toEqual({ dataBase64 });
});

test("links are described by their target, and copied and removed as links", async () => {
  const { app, path, fs, copy } = await open();
  expect(await fs("getMetadata", "d/link")).toMatchObject({ isFile: true, isSymlink: true, sizeBytes: 2 });
  expect((await fs("readDirectory", "d")).entries).toContainEqual({
    fileName: "link",
    isFile: true,
    isDirectory: false,
  });
  await copy("d", "e", true);
  expect([app.project.read("e/a"), readlinkSync(path("e/link"))]).toEqual(["hi", "a"]);
  symlinkSync("d", path("to-d"));
  await fs("remove", "to-d/");
  await fs("remove", "e");
  await fs("remove", "e");
  expect(["to-d", "e", "d/a"].map((name) => existsSync(path(name)))).toEqual([false, false, true]);
});

test("what cannot be done is refused with its cause, and nothing is lost", async () => {
  const { app, path, fs, copy } = await open();
  execFileSync("mkfifo", [path("pipe")]);
  app.project.write({ huge: "" });
  truncateSync(path("huge"), 100 * 1024 * 1024);
  await expect(app.request("fs/readFile", { path: "d/a" })).rejects.toThrow(/not an absolute path/);
  await expect(fs("readFile", "none")).rejects.toMatchObject({ code: -32603, data: { code: "ENOENT" } });
  await expect(fs("readFile", "pipe")).rejects.toThrow(/not a regular file/);
  await expect(fs("readFile", "huge")).rejects.toThrow(/larger than/);
  await expect(fs("writeFile", "d/a", { dataBase64: "!!" })).rejects.toThrow(/base64/);
  await expect(fs("remove", "d", { recursive: false })).rejects.toThrow(/not empty/);
  await expect(fs("remove", "none", { force: false })).rejects.toThrow(/no such file/);
  await expect(copy("d", "e")).rejects.toThrow(/recursive/);
  await expect(copy("d", "d/inner", true)).rejects.toThrow(/into itself/);
  await copy("d/a", "d/link");
  expect(app.project.read("d/a")).toBe("hi");
});

test("a unique folder gets a suffix, and is made through a link only where that is allowed", async () => {
  const { path, fs } = await open();
  expect(await fs("createUniqueDirectory", "d", { subdirectories: ["s"] })).toEqual({
    path: path("d-2"),
    subdirectoriesCreated: true,
  });
  symlinkSync("d-2", path("via"));
  await expect(fs("createUniqueDirectory", "via/s")).rejects.toThrow(/symbolic link/);
  const made = await fs("createUniqueDirectory", "via/s", { resolveSymlinksThrough: path("via") });
  expect(made.path).toBe(path("d-2/s-2"));
  await expect(fs("createUniqueDirectory", "n", { subdirectories: [".."] })).rejects.toThrow(/plain name/);
});

test("a watch follows a folder, a file that is replaced, and one that does not exist yet", async () => {
  const { app, path, fs } = await open();
  const watched = { folder: "d", file: "d/a", later: "x/y/later" };
  for (const [watchId, name] of Object.entries(watched)) await fs("watch", name, { watchId });
  await expect(fs("watch", "d", { watchId: "file" })).rejects.toThrow(/in use/);
  const changed = (id, name) =>
    app.waitFor("fs/changed", ({ watchId, changedPaths }) => watchId === id && changedPaths.includes(path(name)));
  for (const text of ["one", "two"]) {
    app.heard.length = 0;
    app.project.write({ draft: text, "x/y/later": text });
    renameSync(path("draft"), path("d/a"));
    await Promise.all([changed("folder", "d/a"), changed("file", "d/a"), changed("later", "x/y/later")]);
  }

  await app.request("fs/unwatch", { watchId: "file" });
  app.heard.length = 0;
  app.project.write({ "d/a": "three" });
  await changed("folder", "d/a");
  app.project.write({ "d/b": "" });
  await changed("folder", "d/b");
  expect(app.seen("fs/changed").map(({ watchId }) => watchId)).not.toContain("file");
});
