import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCodex, say, type Step, tempFolder, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";
import { quirky, servers } from "../test/support.ts";

const ROUNDS = 25;

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

function largeSetup(): { config: string; files: Record<string, string> } {
  const description =
    "Finds the records that match a filter, and returns each with its owner, its state and its history.";
  const properties = Object.fromEntries(times(4, (index) => [`field_${index}`, { type: "string", description }]));
  const tools = times(30, (index) => ({
    name: `find_records_${index}`,
    description,
    inputSchema: { type: "object", properties },
  }));
  const toolsFile = join(tempFolder(), "tools.json");
  writeFileSync(toolsFile, JSON.stringify({ tools }));
  const skills = times(100, (index): [string, string] => [
    `.agents/skills/skill-${index}/SKILL.md`,
    `---\nname: skill-${index}\ndescription: ${description}\n---\nThe steps.\n`,
  ]);
  return {
    config: servers(Object.fromEntries(times(10, (index) => [`server${index}`, quirky(toolsFile)]))),
    files: Object.fromEntries(skills),
  };
}

interface Contestant {
  project: TestProject;
  samples: number[];
  run: (...flags: string[]) => Promise<void>;
  bytes: () => number;
}

async function contestant(options: object): Promise<Contestant> {
  let arrivedAt = 0;
  const replies = (): Step => {
    arrivedAt = performance.now();
    return say("ok");
  };
  const project = await TestProject.create({ ...options, replies });
  const samples: number[] = [];
  const run = async (...flags: string[]): Promise<void> => {
    const start = performance.now();
    expect((await runCodex(project, ["exec", ...flags, "go"])).status).toBe(0);
    samples.push(arrivedAt - start);
  };
  return { project, samples, run, bytes: () => Buffer.byteLength(JSON.stringify(project.model.requests.at(-1)?.body)) };
}

test("what 10 servers with 300 tools, and 100 skills, add to the first request", async () => {
  const { config, files } = largeSetup();
  const all = {
    nothing: await contestant({}),
    servers: await contestant({ config }),
    "servers and skills": await contestant({ config, files }),
  };
  // One earlier start, after which the servers' tools are known.
  for (const each of Object.values(all)) await each.run("-c", "mcp_optional_startup_grace_ms=60000");
  for (let round = 0; round < ROUNDS; round++) for (const each of Object.values(all)) await each.run();
  expect(all.servers.project.model.requests.at(-1)?.toolNames).toContain("tool_search");
  for (const [name, { samples, bytes }] of Object.entries(all)) {
    const ms = median(samples.slice(1));
    const added = `adds ${(ms - median(all.nothing.samples.slice(1))).toFixed(0)} ms and ${bytes() - all.nothing.bytes()} bytes`;
    console.log(`${name}: ${ms.toFixed(0)} ms to the first request, ${bytes()} bytes; ${added}`);
  }
});
