// Writes dist/: the launcher, the bundle that it runs, and the helper programs.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { build } from "esbuild";
import { scenarios } from "../../packages/frontends/eval/suite/index.mjs";
import { buildPage } from "./build-page.mjs";
import { inkWithoutTopLevelAwait } from "./ink-plugin.mjs";
import { simpleTextFirst } from "./simple-text-plugin.mjs";

const root = join(import.meta.dirname, "../..");
const dist = join(root, "dist");

const SQLITE_ADDON = "better-sqlite3/build/Release/better_sqlite3.node";
const SQLITE_13_MANIFEST = "better-sqlite3-13/package.json";

/** These hold native code, programs or files that they find by path, so they stay packages of their own. */
const NATIVE_PACKAGES = [
  SQLITE_ADDON,
  SQLITE_13_MANIFEST,
  "@anthropic-ai/sandbox-runtime",
  "@lydell/node-pty",
  "@silvia-odwyer/photon-node",
  "@vscode/ripgrep",
  "koffi",
  "playwright-core",
  "quickjs-emscripten-core",
  "@jitl/quickjs-wasmfile-release-sync",
  "bufferutil",
  "utf-8-validate",
];
const SHEBANG = "#!/usr/bin/env node";

/** `import()` does not work in code from a code cache, so the one module that needs it is a file of its own. */
const externalImportModule = {
  name: "external-import-module",
  setup(builder) {
    builder.onResolve({ filter: /\/import-module\.ts$/ }, () => ({ path: "./import-module.js", external: true }));
  },
};

/**
 * Finding better-sqlite3's many small files took longer than the rest of a run's SQL, so they are in the bundle. They
 * have to match the installed addon, which is why package.json names exact versions.
 */
const sqliteAddon = {
  name: "sqlite-addon",
  setup(builder) {
    builder.onResolve({ filter: /^bindings$/ }, ({ path }) => ({ path, namespace: "sqlite-addon" }));
    builder.onLoad({ filter: /^/, namespace: "sqlite-addon" }, () => ({
      contents: `module.exports = () => require("${SQLITE_ADDON}");`,
    }));
    // Version 13 looks for its binary beside this file, so the installed copy has to run.
    builder.onLoad({ filter: /better-sqlite3[\\/]lib[\\/]binding\.js$/ }, () => ({
      contents: `exports.getBinding = () =>
        require(require("node:path").join(require.resolve("${SQLITE_13_MANIFEST}"), "../lib/binding.js")).getBinding();`,
    }));
  },
};

const LAZY = /\.lazy\.ts$/;
const lazyName = (path) =>
  `lazy/${relative(join(root, "packages"), path).replaceAll(sep, "/").replace("/src/", "/").replace(LAZY, ".js")}`;

/**
 * A file named `*.lazy.ts` re-exports what we use of a heavy library. It becomes a file of its own in dist/lazy, which
 * is read when the module that imports it first runs, so other commands do not pay for its size.
 */
function lazyLibraries(found) {
  return {
    name: "lazy-libraries",
    setup(builder) {
      builder.onResolve({ filter: LAZY }, ({ path, resolveDir }) => {
        const file = join(resolveDir, path);
        found.add(file);
        return { path: `./${lazyName(file)}`, external: true, sideEffects: false };
      });
    },
  };
}

/** Our own code would exist twice, and an error class would no longer be itself. */
const librariesOnly = {
  name: "libraries-only",
  setup(builder) {
    builder.onResolve({ filter: /^(@codex\/|\.)/ }, ({ path, importer }) =>
      LAZY.test(importer) ? { errors: [{ text: `A *.lazy.ts file cannot import ${path}.` }] } : undefined,
    );
  },
};

async function bundle(entry, options = {}) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    write: false,
    platform: "node",
    target: "node20",
    format: "cjs",
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: "eof",
    loader: { ".md": "text" },
    external: NATIVE_PACKAGES,
    define: {
      "import.meta.dirname": "__dirname",
      "import.meta.url": "__filename",
      "process.env.NODE_ENV": '"production"',
    },
    logLevel: "warning",
    ...options,
  });
  return outputFiles[0].text;
}

/** In one step, since another `codex` may be starting. */
function write(name, contents) {
  const path = join(dist, name);
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  const isProgram = Buffer.isBuffer(contents) || contents.startsWith("#!");
  writeFileSync(draft, contents, { mode: isProgram ? 0o755 : 0o644 });
  renameSync(draft, path);
}

/** esbuild leaves other characters in regular expressions and comments, where an escape means the same. */
function asAscii(code) {
  return code.replaceAll(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Node 20 cannot import TypeScript, so the module that makes the helper's bytes is bundled first. */
async function writeSandboxHelper() {
  const code = await bundle("packages/sandboxing/src/linux/helper/executable.ts", { format: "esm" });
  const { helperExecutable, LOOP } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  if (process.arch in LOOP) write("bin/codex-sandbox", helperExecutable(process.arch));
}

const lazyFiles = new Set();

const main = asAscii(
  await bundle("packages/cli/src/index.ts", {
    plugins: [inkWithoutTopLevelAwait, simpleTextFirst, sqliteAddon, lazyLibraries(lazyFiles), externalImportModule],
    supported: { "dynamic-import": false },
    banner: { js: '(function (module, require, __dirname, __filename) {"use strict";' },
    footer: { js: "})" },
  }),
);
const buildId = createHash("sha256").update(main).digest("hex").slice(0, 16);
const program = { banner: { js: SHEBANG } };

rmSync(join(dist, "cache"), { recursive: true, force: true });
write("package.json", '{ "type": "commonjs" }\n');
for (const file of lazyFiles) write(lazyName(file), await bundle(file, { plugins: [librariesOnly], minify: true }));
write("main.js", main);
write("import-module.js", await bundle("packages/providers/embedded/src/runtime/import-module.ts"));
write("script-worker.js", await bundle("packages/extensions/code-mode/src/worker/main.ts"));
write("sdk.js", await bundle("packages/cli/src/bin/sdk.ts"));
write(
  "sdk.d.ts",
  `${readFileSync(join(root, "packages/frontends/sdk/src/api.ts"), "utf8")}\nexport declare const startCodex: StartCodex;\n`,
);
write("suite.jsonl", scenarios.map((scenario) => `${JSON.stringify(scenario)}\n`).join(""));
write("bin/apply_patch", await bundle("packages/cli/src/bin/apply-patch.ts", program));
write("bin/codex-cleanup", await bundle("packages/sandboxing/src/cleanup.ts", { ...program, plugins: [sqliteAddon] }));
write(
  "bin/codex-runtime.mjs",
  await bundle("packages/sandboxing/src/runtime/program.ts", { format: "esm", define: {} }),
);
write("bin/codex-input.cjs", await bundle("packages/sandboxing/src/runtime/input-relay.ts"));
if (process.platform === "linux") await writeSandboxHelper();
write("bin/sandboxed/git", readFileSync(join(root, "packages/sandboxing/src/git/wrapper.sh"), "utf8"));
for (const part of ["submodule.sh", "hidden.sh"])
  write(`bin/sandboxed/${part}`, readFileSync(join(root, `packages/sandboxing/src/git/wrapper-${part}`), "utf8"));
write("bin/codex-sign", await bundle("packages/sandboxing/src/git/signing/client.ts", program));
write(
  "codex.js",
  await bundle("packages/cli/src/bin/launcher.ts", { ...program, define: { BUILD_ID: JSON.stringify(buildId) } }),
);
await buildPage(root, join(dist, "web"));
