// Writes the page of `codex web` with Vite, unless nothing that goes into it has changed.
import { createHash } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const INPUTS = [
  "packages/frontends/web/src",
  "packages/frontends/web/index.html",
  "packages/frontends/ui-model/src",
  "packages/app-server-client/src",
  "packages/protocol/src",
  "scripts/lib/build-page.mjs",
  "pnpm-lock.yaml",
];

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

function digestOfInputs(root) {
  const hash = createHash("sha256");
  for (const file of INPUTS.flatMap((input) => filesIn(join(root, input))))
    hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** Vite lists the licences of the scripts that it bundles, and not those of fonts. */
function appendFontLicences(source, file) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
  for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
    if (!name.startsWith("@fontsource")) continue;
    appendFileSync(file, `\n## ${name}\n\n${readFileSync(join(source, "node_modules", name, "LICENSE"), "utf8")}`);
  }
}

export async function buildPage(root, folder) {
  const stamp = join(folder, ".inputs");
  const digest = digestOfInputs(root);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;

  const source = join(root, "packages/frontends/web");
  const vite = await import(pathToFileURL(createRequire(join(source, "package.json")).resolve("vite")).href);
  const draft = `${folder}.${process.pid}`;
  // Vite goes by this variable even in a build, and a test runner sets it.
  process.env.NODE_ENV = "production";
  await vite.build({
    root: source,
    configFile: false,
    logLevel: "warn",
    // The Markdown parser's build for browsers decodes entities through innerHTML, which the page's policy forbids.
    resolve: { conditions: ["worker", ...vite.defaultClientConditions] },
    build: {
      outDir: draft,
      emptyOutDir: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      reportCompressedSize: false,
      // Libraries mark their files "use client", which means nothing without a server that renders.
      rolldownOptions: { onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log) },
      license: { fileName: "licenses.md" },
    },
  });
  appendFontLicences(source, join(draft, "licenses.md"));
  writeFileSync(join(draft, ".inputs"), digest);
  rmSync(folder, { recursive: true, force: true });
  renameSync(draft, folder);
}
