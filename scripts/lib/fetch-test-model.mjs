// Fills a home folder with the model runtime and the smallest default model, for the tests that use real weights.
// It does so by asking that model a question, so the install, the download and the conversion are the product's own.
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const ENTRY = join(import.meta.dirname, "../../packages/providers/embedded/src/index.ts");

/** Returns whether the model answered. */
async function askModel(connection) {
  const question = { type: "message", role: "user", content: [{ type: "input_text", text: "What is 1 + 1?" }] };
  const request = { model: MODEL, instructions: "", input: [question], tools: [], cacheKey: "fetch" };
  try {
    for await (const event of connection.stream(request, new AbortController().signal)) {
      if (event.type === "notice") console.error(event.message);
      if (event.type === "failed") console.error(event.error.message);
      if (event.type === "textDelta") return true;
    }
    return false;
  } finally {
    await connection.close();
  }
}

if (process.argv.length !== 3 || process.argv[2].startsWith("-")) {
  console.error("Usage: node scripts/lib/fetch-test-model.mjs FOLDER");
  process.exit(2);
}
const codexHome = resolve(process.argv[2]);
const scratch = mkdtempSync(join(tmpdir(), "codex-fetch-"));
try {
  const outfile = join(scratch, "embedded.cjs");
  await build({
    entryPoints: [ENTRY],
    outfile,
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "node20",
    logLevel: "error",
  });
  const { connectEmbedded } = createRequire(import.meta.url)(outfile);
  if (await askModel(connectEmbedded({ codexHome, env: process.env }))) {
    console.error(`Ready. Run the tests with EMBEDDED_TEST_HOME=${codexHome}`);
  } else {
    process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
