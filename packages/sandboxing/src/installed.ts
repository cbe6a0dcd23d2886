import { basename, join } from "node:path";

/** A program in dist/bin. Once bundled, this module is in dist/. Tests run it from its source, and use the same files. */
export function installedProgram(name: string): string {
  const here = import.meta.dirname;
  return join(basename(here) === "src" ? join(here, "../../../dist") : here, "bin", name);
}
