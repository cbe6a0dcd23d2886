// What scripts/codex and scripts/build do, for Windows: installs and builds if the source has changed.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { build, checkNode, installPackages, installSqlite } from "./setup.mjs";

const root = join(import.meta.dirname, "../..");

function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const names = readdirSync(path).filter((name) => !["node_modules", "test"].includes(name));
  return Math.max(stats.mtimeMs, ...names.map((name) => changedAt(join(path, name))));
}

checkNode();
const sources = ["pnpm-lock.yaml", "scripts/lib", "packages"].map((name) => changedAt(join(root, name)));
if (Math.max(...sources) >= changedAt(join(root, "dist/codex.js"))) {
  installPackages();
  installSqlite();
  build();
}
