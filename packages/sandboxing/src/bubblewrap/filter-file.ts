// Bubblewrap reads its seccomp filter from a descriptor. The file behind it has no name that a sandbox could reach.
import { mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type FilterOptions, seccompFilter } from "../seccomp.ts";

const filterFiles = new Map<FilterOptions["sockets"], number>();

/** A new descriptor at the start of the filter, which the caller closes. */
export function openFilter(sockets: FilterOptions["sockets"]): number {
  const file = filterFiles.get(sockets) ?? unnamedFile(seccompFilter(process.arch, { sockets }));
  filterFiles.set(sockets, file);
  return openSync(`/proc/self/fd/${file}`, "r");
}

function unnamedFile(contents: Uint8Array): number {
  const folder = privateFolder();
  try {
    const path = join(folder, "filter");
    writeFileSync(path, contents);
    return openSync(path, "r");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `/dev/shm` comes first because a sandbox has its own, while it may write to the usual temporary folder. */
function privateFolder(): string {
  try {
    return mkdtempSync("/dev/shm/codex-");
  } catch {
    return mkdtempSync(join(tmpdir(), "codex-"));
  }
}
