// Times the tools' hot paths, each beside the least that the same work could cost. From the repository's root:
//   npx esbuild packages/tools/bench/hot-paths.mjs --bundle --platform=node --format=esm --external:better-sqlite3 --external:better-sqlite3-13 | (cd dist && node --input-type=module)
// With `- --once` after Node's flag, each job runs one time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resolveConfinement } from "@codex/sandboxing";
import { builtinTools, CommandSessions, CumulativeDiff, ShellEnvironment, ToolRegistry } from "../src/index.ts";

const BARE_SANDBOX = "--unshare-user --unshare-pid --unshare-ipc --unshare-net --ro-bind / / --dev /dev --proc /proc";
const FLOOD = "yes 'a line of output' | head -c 200000000";

const cwd = realpathSync(mkdtempSync(join(tmpdir(), "codex-bench-")));
spawnSync("git", ["init", "--quiet", cwd]);
const env = { PATH: "/usr/bin:/bin", HOME: cwd };
const sessions = new CommandSessions({
  environment: new ShellEnvironment({ env }),
  envPolicy: { inherit: "all", ignoreDefaultExcludes: false, exclude: [], includeOnly: [], set: {} },
  secretVariables: [],
  extraEnv: {},
  helperBin: null,
});
const tools = new ToolRegistry(builtinTools(sessions));
const policy = { type: "workspaceWrite", writableRoots: [], networkAccess: false };
const context = {
  callId: "call",
  cwd,
  signal: new AbortController().signal,
  report: { output() {} },
  codexHome: cwd,
  isHidden: () => false,
};

async function call(name, input) {
  const action = await tools.get(name).prepare(input, context);
  const result = await action.run(resolveConfinement(policy, { cwd, codexHome: "/nonexistent", env }));
  if (result.item.status !== "completed") throw new Error(result.text);
  return result;
}

/** Runs the jobs in turns, so that a busy machine slows them alike. */
async function compare(usualRuns, jobs) {
  const runs = process.argv.includes("--once") ? 1 : usualRuns;
  const times = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, job] of Object.entries(jobs)) {
      const start = performance.now();
      await job(run);
      times[name].push(performance.now() - start);
    }
  }
  for (const [name, all] of Object.entries(times)) {
    const median = all.toSorted((a, b) => a - b)[Math.floor(runs / 2)];
    console.log(`${name}: median ${median.toFixed(1)} ms, first ${all[0].toFixed(1)} ms`);
  }
}

const peakMb = () => Math.round(process.resourceUsage().maxRSS / 1024);

try {
  await sessions.variables(true);
  await compare(101, {
    "echo, exec_command": () => call("exec_command", { cmd: "echo hi" }),
    "echo, bubblewrap alone": () => spawnSync("bwrap", [...BARE_SANDBOX.split(" "), "bash", "-c", "echo hi"], { env }),
  });

  const peakBefore = peakMb();
  await compare(21, {
    "200 MB, exec_command": () => call("exec_command", { cmd: FLOOD }),
    "200 MB, piped to cat": () => spawnSync("bash", ["-c", `${FLOOD} | cat >/dev/null`], { env }),
  });
  spawnSync("bash", ["-c", `${FLOOD} >flood.txt`], { cwd, env });
  await compare(21, {
    "cat of 200 MB, exec_command": () => call("exec_command", { cmd: "cat flood.txt" }),
    "cat of 200 MB, piped to cat": () => spawnSync("bash", ["-c", "cat flood.txt | cat >/dev/null"], { cwd, env }),
  });
  console.log(`200 MB, peak memory: from ${peakBefore} MB to ${peakMb()} MB`);

  writeFileSync(join(cwd, "big.txt"), Array.from({ length: 5000 }, (_, n) => `row ${n} before\n`).join(""));
  const edits = [];
  await compare(31, {
    "one line of 5,000, apply_patch": async (run) => {
      const hunk = `@@\n-row ${run * 150} before\n+row ${run * 150} after`;
      const result = await call("apply_patch", {
        input: `*** Begin Patch\n*** Update File: big.txt\n${hunk}\n*** End Patch`,
      });
      edits.push(...result.edits);
    },
    "the diff of all those edits": () => {
      const diff = new CumulativeDiff(cwd);
      for (const edit of edits) diff.add([edit]);
      return diff.text();
    },
  });
} finally {
  rmSync(cwd, { recursive: true });
}
await sessions.close();
