import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { createRequire } from "node:module";
import { methods } from "@codex/protocol";
import { runCodex, TestProject } from "@codex/testkit";
import { Ajv } from "ajv";
import { expect, test } from "vitest";

const TSC = createRequire(import.meta.url).resolve("typescript/bin/tsc");

const CLIENT = `
import type { ClientRequest, ServerNotification, v2 } from "./out/index.js";
const params: v2.TurnStartParams = { threadId: "t", input: [{ type: "text", text: "hi" }] };
export const request: ClientRequest = { id: 1, method: "turn/start", params };
export const logout: ClientRequest = { id: 2, method: "account/logout" };
export const id = (started: v2.ThreadStartResponse): string => started.thread.id;
export const text = (note: ServerNotification) => (note.method === "item/agentMessage/delta" ? note.params.delta : "");
export const wrong: v2.TurnStartParams = { threadId: 5, input: [] };
`;

test("the generated TypeScript compiles, and catches a client's mistake", async () => {
  const project = await TestProject.create({ files: { "client.ts": CLIENT } });
  expect(await runCodex(project, ["app-server", "generate-ts", "--out", "out", "--experimental"])).toMatchObject({
    status: 0,
    stderr: "",
  });
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es5", "client.ts"];
  const { stdout } = spawnSync(process.execPath, [TSC, ...flags], { cwd: project.cwd, encoding: "utf8" });
  expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/^client\.ts\(8,.*'number'.*'string'/)]);
}, 60_000);

test("the JSON Schema checks messages, and has experiments only when asked", async () => {
  const project = await TestProject.create();
  await runCodex(project, ["app-server", "generate-json-schema", "-o", "stable"]);
  await runCodex(project, ["app-server", "generate-json-schema", "-o", "all", "--experimental"]);
  const read = (name) => JSON.parse(project.read(name));
  const ajv = new Ajv({ strict: false, validateFormats: false });
  ajv.addSchema(read("stable/codex_app_server_protocol.schemas.json"), "bundle");
  const turnStart = (input) => ({ id: 1, method: "turn/start", params: { threadId: "t", input } });
  for (const schema of [{ $ref: "bundle#/definitions/ClientRequest" }, read("stable/ClientRequest.json")]) {
    const check = ajv.compile(schema);
    expect(check(turnStart([{ type: "text", text: "hi" }]))).toBe(true);
    expect(check(turnStart([{ type: "text" }]))).toBe(false);
    expect(check({ id: 1, method: "collaborationMode/list", params: {} })).toBe(false);
  }
  const named = read("all/ClientRequest.json").oneOf.map(({ properties }) => properties.method.enum[0]);
  expect(named).toEqual(Object.keys(methods));
  expect(read("all/v2/ThreadStartParams.json").properties).toHaveProperty("dynamicTools");
  expect(read("stable/v2/ThreadStartParams.json").properties).not.toHaveProperty("dynamicTools");
}, 60_000);

test("--prettier gets the files, and faults are named", async () => {
  const project = await TestProject.create({ files: { taken: "", formatter: '#!/bin/sh\necho "$@" > given\n' } });
  chmodSync(project.path("formatter"), 0o755);
  const generate = (...args) => runCodex(project, ["app-server", "generate-ts", ...args]);
  await generate("-o", "out", "-p", "./formatter");
  expect(project.read("given")).toContain(project.path("out/v2/Thread.ts"));
  expect(await generate("-o", "out", "-p", "./none")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("did not format"),
  });
  expect(await generate("-o", "taken")).toMatchObject({ status: 1, stderr: expect.stringContaining("Cannot write") });
  expect((await generate()).stderr).toContain("--out");
});
