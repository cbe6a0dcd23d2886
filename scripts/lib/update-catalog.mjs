import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const folder = join(import.meta.dirname, "../../packages/providers/models/src/catalog");

// Node 20 cannot import TypeScript, so the converter is bundled first.
const { outputFiles } = await build({
  stdin: { contents: 'export * from "./litellm.ts"; export * from "./format.ts";', resolveDir: folder },
  bundle: true,
  write: false,
  platform: "node",
  format: "esm",
});
const { catalogFromLiteLlm, catalogText } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);
const list = JSON.parse(readFileSync(process.argv[2], "utf8"));
const catalog = catalogFromLiteLlm(list, new Date().toISOString().slice(0, 10));
writeFileSync(join(folder, "models.json"), catalogText(catalog));
console.log(catalog.defaults);
