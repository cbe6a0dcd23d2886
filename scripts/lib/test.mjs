// Runs every check on a built checkout. With arguments, it runs only the tests, and passes the arguments to Vitest.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";

process.chdir(join(import.meta.dirname, "../.."));
process.env.PATH = join(process.cwd(), "node_modules/.bin") + delimiter + process.env.PATH;

async function statusOf(child) {
  const [status] = await once(child, "exit");
  return status ?? 1;
}

/** On Windows these programs are batch files, which need a shell. */
async function check(...lines) {
  for (const line of lines) {
    const status = await statusOf(spawn(line, { shell: true, stdio: "inherit" }));
    if (status !== 0) process.exitCode = status;
  }
}

const args = process.argv.slice(2);
if (args.length === 0) {
  await check("oxfmt --check .", "oxlint --type-aware --deny-warnings");
  // Each of these uses one core, so the longest runs beside the others.
  if (!process.exitCode) {
    await Promise.all([
      check("tsc -p tsconfig.source.json"),
      check("tsc -p packages/frontends/web/tsconfig.source.json", "depcruise packages"),
    ]);
  }
}
process.exitCode ||= await statusOf(
  spawn(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...args], { stdio: "inherit" }),
);
