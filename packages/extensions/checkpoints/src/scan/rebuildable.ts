import { basename, dirname } from "node:path";
import { statsAt } from "../disk.ts";

const NAMES = new Set(
  "node_modules __pycache__ .venv .tox .nox .gradle .next .nuxt .turbo .parcel-cache .svelte-kit .angular .dart_tool .zig-cache .pnpm-store".split(
    " ",
  ),
);
/** A cache by the Cache Directory Tagging Specification, as Cargo's `target` is, and a Python environment. */
const MARKERS = ["CACHEDIR.TAG", "pyvenv.cfg"];
/** A tool's output folder, by the files beside it. */
const OUTPUTS = new Map([
  ["target", ["Cargo.toml", "pom.xml", "build.sbt"]],
  ["build", ["build.gradle", "build.gradle.kts"]],
]);

/** Whether a tool makes the folder anew from the project's other files. Ask only about one with no tracked file. */
export function isRebuildable(folder: string): boolean {
  const name = basename(folder);
  return (
    NAMES.has(name) ||
    MARKERS.some((marker) => statsAt(`${folder}/${marker}`)) ||
    (OUTPUTS.get(name) ?? []).some((file) => statsAt(`${dirname(folder)}/${file}`))
  );
}
