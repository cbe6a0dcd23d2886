// Lists that have to keep up with the source.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { adviceOn, withPageAdvice } from "@codex/protocol";
import { startApp } from "@codex/testkit";
import { expect, test } from "vitest";
import { TOOL_NAMES } from "../../src/tool-names.ts";

const PACKAGES = join(import.meta.dirname, "../../..");
const SERVER_GROUPS = ["base", "extensions", "providers"];

function serverSources(): { path: string; text: string }[] {
  const grouped = SERVER_GROUPS.flatMap((group) =>
    readdirSync(join(PACKAGES, group)).map((name) => `${group}/${name}`),
  );
  return [...grouped, "app-server", "core", "sandboxing", "state", "tools"].flatMap((folder) =>
    readdirSync(join(PACKAGES, folder, "src"), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .map((name) => ({ path: `${folder}/${name}`, text: readFileSync(join(PACKAGES, folder, "src", name), "utf8") })),
  );
}

const COMMAND =
  /\bcodex (login|logout|mcp|hooks|trust|plugin|memory|models|doctor|goal|hosts|skills|exec)\b| --(model|oss|force|with-api-key|device-auth)\b/;
/** Key descriptions for the docs, and checks that only `codex doctor` runs. */
const NEVER_IN_THE_PAGE = /schema\.ts$|doctor\/(mcp|other-agents)\.ts$|other-agents\/survey\.ts$/;

test("a message of the server that names a command goes through `adviceOn`", () => {
  const found = serverSources()
    .filter(({ path }) => !NEVER_IN_THE_PAGE.test(path))
    .flatMap(({ path, text }) => text.split("\n").map((line) => `${path}: ${line.trim()}`))
    .filter((line) => COMMAND.test(line) && !/^\S+ (\/\/|\/?\*)/.test(line));
  expect(found).toEqual([]);
});

test("the page has words without a command for every such piece of advice", () => {
  const topics = serverSources().flatMap(({ text }) =>
    [...text.matchAll(/adviceOn\(\s*"(\w+)"/g)].map((match) => match[1]),
  );
  expect(topics.length).toBeGreaterThan(40);
  for (const topic of topics)
    for (const value of ["", " --provider my.host"]) {
      const shown = withPageAdvice(`It failed. ${adviceOn(topic as never, value)} Next.`);
      expect(shown.replace("my.host", "").replace("--provider", "")).toMatch(
        /^It failed\.(?![^]*(codex |--\w))[^]* Next\.$/,
      );
    }
});

test("a role may name every tool that the source defines", () => {
  const defined = serverSources().flatMap(({ text }) =>
    [...text.matchAll(/defineTool\(\{\s+name: "(\w+)"/g)].map((match) => match[1]),
  );
  expect(defined.length).toBeGreaterThan(20);
  expect(defined.filter((name) => !TOOL_NAMES.includes(name))).toEqual([]);
});

test("a value of the wrong shape is explained in plain words", async () => {
  const hooks = { Stop: [{}, { hooks: [{ type: "command", command: "true", async: "yes" }] }] };
  const app = await startApp({ homeFiles: { "hooks.json": JSON.stringify({ hooks }) } });
  const [{ warnings }] = (await app.request("hooks/list", { cwds: [app.project.cwd] })).data;
  expect(warnings.map((each) => each.replace(/.*not run: /, ""))).toEqual([
    "hooks is missing.",
    "async must be true or false.",
  ]);
  const write = (keyPath, value) => app.request("config/value/write", { keyPath, value, mergeStrategy: "replace" });
  await expect(write("agents.max_depth", "two")).rejects.toThrow("agents.max_depth is not valid: it must be a number.");
  await expect(write("allowed_hosts", ["https://a.example/x"])).rejects.toThrow("is not a host");
  await expect(app.request("team/start", { threadId: "x", goal: " " })).rejects.toThrow("goal must not be empty");
});
