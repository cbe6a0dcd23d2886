import { startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const files = {
  ".gitignore": "dist/\n",
  "dist/user-service.js": "",
  "src/user-service.ts": "",
  "src/main.ts": "",
  "🙂/line\nbreak.txt": "",
};

async function open(options) {
  const app = await startApp({ files, ...options });
  const roots = [app.project.cwd];
  const search = async (query, more) => (await app.request("fuzzyFileSearch", { query, roots, ...more })).files;
  return { app, roots, search };
}

test("scattered letters find files and folders, but nothing ignored", async () => {
  const { search } = await open();
  for (const [query, path] of [
    ["usrsvc", "src/user-service.ts"],
    ["break", "🙂/line\nbreak.txt"],
  ]) {
    const [match, ...others] = await search(query);
    expect([match.path, others]).toEqual([path, []]);
    expect(match.indices.map((index) => Array.from(path)[index]).join("")).toBe(query);
  }
  expect((await search("src"))[0]).toMatchObject({ path: "src", match_type: "directory" });
  expect([await search("HEAD"), await search(" "), await search("a", { roots: ["/no/such/folder"] })]).toEqual([
    [],
    [],
    [],
  ]);
});

test("a new file is soon found, and at most 50 are given", async () => {
  const { app, search } = await open();
  expect(await search("fresh")).toEqual([]);
  app.project.write(Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`fresh-${index}`, ""])));
  await expect.poll(() => search("fresh"), { timeout: 15_000 }).toHaveLength(50);
});

test("a later search with the same token cancels one that waits", async () => {
  const { search } = await open();
  const results = await Promise.all(["a", "a", "b"].map((cancellationToken) => search("main", { cancellationToken })));
  expect(results.map((found) => found.length)).toEqual([0, 1, 1]);
});

test("a session sends its matches until it is stopped", async () => {
  const { app, roots } = await open({ capabilities: { experimentalApi: true } });
  const update = () => app.request("fuzzyFileSearch/sessionUpdate", { sessionId: "s", query: "main" });
  await app.request("fuzzyFileSearch/sessionStart", { sessionId: "s", roots });
  await update();
  const updated = await app.waitFor("fuzzyFileSearch/sessionUpdated", ({ query }) => query === "main");
  expect(updated.files).toMatchObject([{ path: "src/main.ts" }]);
  await app.waitFor("fuzzyFileSearch/sessionCompleted");
  await app.request("fuzzyFileSearch/sessionStop", { sessionId: "s" });
  await expect(update()).rejects.toThrow(/no search session/);
});
