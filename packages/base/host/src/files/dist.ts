import { basename, join } from "node:path";
import { lazy } from "@codex/protocol";
import { realPath } from "./paths.ts";

/** The built program's folder. Once bundled, this module lies in it. Tests run this module from its source. */
export const distFolder = lazy((): string => {
  const here = import.meta.dirname;
  return realPath(basename(here) === "files" ? join(here, "../../../../../dist") : here);
});

/** A program in dist/bin. */
export function installedProgram(name: string): string {
  return join(distFolder(), "bin", name);
}
