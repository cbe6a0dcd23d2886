import { join } from "node:path";
import { bundleFolder } from "./own-install.ts";

/** A program in dist/bin. */
export function installedProgram(name: string): string {
  return join(bundleFolder(), "bin", name);
}
