// The files that codex itself runs from. It loads its parts on first use, so a change to them would run outside the sandbox.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ancestors, distFolder, isWithin, readTextOrEmpty, realPath } from "@codex/host";
import { lazy, parseJson } from "@codex/protocol";
import * as z from "zod";

/** It runs only while its package is installed, and has dozens of dependencies. */
const NEVER_LOADED = "prebuild-install";

const Manifest = lazy(() => {
  const names = z.record(z.string(), z.string()).default({});
  return z.object({ dependencies: names, optionalDependencies: names });
});

export const nodeProgram = lazy(() => realPath(process.execPath));

function dependenciesOf(folder: string): string[] {
  // The bundle may have been copied without its manifest.
  const manifest = Manifest().safeParse(parseJson(readTextOrEmpty(join(folder, "package.json")))).data;
  return Object.keys({ ...manifest?.dependencies, ...manifest?.optionalDependencies });
}

/**
 * The packages that the bundle loads, with the links that lead to them. Other packages in a `node_modules` belong to
 * the project.
 */
const loadedPackages = lazy(() => {
  const found = new Set<string>();
  const folders = new Set([dirname(distFolder())]);
  for (const folder of folders) {
    for (const name of dependenciesOf(folder).filter((each) => each !== NEVER_LOADED)) {
      const candidates = [folder, ...ancestors(folder)].map((above) => join(above, "node_modules", name));
      const path = candidates.find((candidate) => existsSync(candidate));
      if (!path) continue;
      found.add(path).add(realPath(path));
      folders.add(realPath(path));
    }
  }
  return [...found];
});

/** Finding the packages takes a few milliseconds, so it is left out unless one of `folders` overlaps with the install. */
export function ownInstallNear(folders: string[]): string[] {
  const own = dirname(distFolder());
  const outermost = ancestors(own).findLast((folder) => basename(folder) === "node_modules") ?? own;
  const isNear = folders.some((folder) => isWithin(folder, outermost) || isWithin(outermost, folder));
  return [nodeProgram(), distFolder(), ...(isNear ? loadedPackages() : [])];
}
