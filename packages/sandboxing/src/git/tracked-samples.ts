// A Git that passes the wrapper by would take the files of a hidden folder for deleted, and commit that. It stops instead
// if it finds something that it cannot add in the place of one of them.
import { dirname, join, relative } from "node:path";
import { hashBytesOf, indexFilesOf, readIndex, visitEntries } from "./index-entries.ts";
import { gitPaths, workTreeOf } from "./locate.ts";

/** For each of the folders that has one, the relative path of a file that Git tracks in it. */
export function trackedSamples(folders: string[]): Map<string, string> {
  const byTree = new Map<string, Set<string>>();
  for (const folder of folders) {
    const tree = workTreeOf(dirname(folder));
    byTree.set(tree, (byTree.get(tree) ?? new Set<string>()).add(relative(tree, folder)));
  }
  return new Map([...byTree].flatMap(([tree, names]) => samplesIn(tree, names)));
}

function samplesIn(tree: string, wanted: Set<string>): [folder: string, sample: string][] {
  const [dotGit = "", own = dotGit, common = own] = gitPaths(tree);
  const samples: [string, string][] = [];
  for (const file of indexFilesOf(own)) {
    visitEntries(readIndex(file), hashBytesOf(common), (_, extendedAt, pathOf) => {
      // Git does not look at an entry that is marked skip-worktree.
      const path = extendedAt === null && wanted.size > 0 ? pathOf().toString() : "";
      for (let slash = path.indexOf("/"); slash > 0; slash = path.indexOf("/", slash + 1)) {
        const [folder, sample] = [path.slice(0, slash), path.slice(slash + 1)];
        if (wanted.has(folder) && isPlainPath(sample) && wanted.delete(folder))
          samples.push([join(tree, folder), sample]);
      }
    });
  }
  return samples;
}

/** Commands can write the index. */
function isPlainPath(path: string): boolean {
  const names = path.split("/");
  return (
    path.length < 1024 && names.length <= 32 && !path.includes("\0") && names.every((name) => !/^\.{0,2}$/.test(name))
  );
}
