// Fetches the contents that were not copied because Git holds them.
import { dirname, isAbsolute, join } from "node:path";
import { readObjects } from "@codex/git";
import { ancestors, statsOf } from "@codex/host";
import { type ContentId, contentOf, type FileState, hashOf, sizeOf } from "../file-state.ts";
import type { Contents } from "../store/contents.ts";

export interface Version {
  path: string;
  state: FileState;
}

/** Git may have stored a text with other line endings than the file had. */
function asCheckedOut(blob: Buffer, size: number): Buffer {
  if (blob.length >= size) return blob;
  const withReturns = Buffer.from(blob.toString("latin1").replaceAll(/(?<!\r)\n/g, "\r\n"), "latin1");
  return withReturns.length === size ? withReturns : blob;
}

/** Adds those that `contents` lacks, from the repositories above their paths, unless they take more than `maxBytes`. */
export async function fetchFromGit(versions: Version[], contents: Contents, maxBytes = Infinity): Promise<void> {
  const wanted = new Map<string, ContentId>();
  const folders = new Set<string>();
  let bytes = 0;
  for (const { path, state } of versions) {
    const id = contentOf(state);
    if (!id || id.startsWith("L") || !isAbsolute(path) || wanted.has(hashOf(id)) || contents.has(id)) continue;
    if ((bytes += sizeOf(id)) > maxBytes) return;
    wanted.set(hashOf(id), id);
    for (const folder of folders.has(dirname(path)) ? [] : ancestors(path)) folders.add(folder);
  }
  const innerFirst = [...folders].toSorted((a, b) => b.length - a.length);
  for (const folder of innerFirst) {
    if (wanted.size === 0 || !statsOf(join(folder, ".git"))) continue;
    for await (const [hash, blob] of readObjects(folder, [...wanted.keys()])) {
      const id = wanted.get(hash);
      if (id) contents.keep(id, asCheckedOut(blob, sizeOf(id)));
      wanted.delete(hash);
    }
  }
  contents.flush();
}
