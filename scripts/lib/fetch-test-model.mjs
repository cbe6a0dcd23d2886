// Fills a home folder with the model runtime and the smallest default model, for the tests that use real weights.
// It does so by asking that model a question, so the install, the download and the conversion are the product's own.
// Run scripts/build first.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

const MODEL = "embedded/HuggingFaceTB/SmolLM2-135M-Instruct";
const PROGRAM = join(import.meta.dirname, "../../dist/codex.js");

if (process.argv.length !== 3 || process.argv[2].startsWith("-")) {
  console.error("Usage: node scripts/lib/fetch-test-model.mjs FOLDER");
  process.exit(2);
}
const codexHome = resolve(process.argv[2]);
mkdirSync(codexHome, { recursive: true });
const flags = ["--ephemeral", "--no-tools", "--skip-git-repo-check", "--model", MODEL];
const shortReply = ["-c", 'models."HuggingFaceTB/SmolLM2-135M-Instruct".output_limit=16'];
const { status } = spawnSync(process.execPath, [PROGRAM, "exec", ...flags, ...shortReply, "What is 1 + 1?"], {
  cwd: codexHome,
  env: { ...process.env, CODEX_HOME: codexHome },
  stdio: ["ignore", "ignore", "inherit"],
});
if (status === 0) console.error(`Ready. Run the tests with EMBEDDED_TEST_HOME=${codexHome}`);
else process.exitCode = 1;
