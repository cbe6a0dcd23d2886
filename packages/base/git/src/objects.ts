import { loadExeca } from "@codex/host";
import { findGit, safeEnvironment } from "./run.ts";

/**
 * Gives each of the objects that the repository holds, by its id. It gives none if Git cannot read the repository.
 * `cat-file --batch` converts nothing, so it starts no filter that a repository names.
 */
export async function* readObjects(cwd: string, ids: string[]): AsyncGenerator<[id: string, content: Buffer]> {
  const found = await findGit(cwd);
  const { execa } = await loadExeca();
  const git = execa(found.program, ["cat-file", "--batch", "--buffer"], {
    cwd,
    // For an object that a partial clone lacks, an older Git tries to fetch, whatever `GIT_NO_LAZY_FETCH` says.
    env: { ...safeEnvironment(found), GIT_NO_REPLACE_OBJECTS: "1" },
    extendEnv: false,
    input: ids.map((id) => `${id}\n`).join(""),
    stderr: "ignore",
    buffer: false,
    reject: false,
  });
  let chunks: Buffer[] = [];
  let [length, wanted] = [0, 0];
  for await (const chunk of git.stdout as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    length += chunk.length;
    if (length < wanted) continue;
    let unread = Buffer.concat(chunks);
    for (let lineEnd; (lineEnd = unread.indexOf("\n")) >= 0; unread = unread.subarray(wanted), wanted = 0) {
      // For a missing object the line has no size.
      const [id = "", , size] = unread.toString("latin1", 0, lineEnd).split(" ");
      wanted = lineEnd + 1 + (size === undefined ? 0 : Number(size) + 1);
      if (unread.length < wanted) break;
      if (size !== undefined) yield [id, unread.subarray(lineEnd + 1, wanted - 1)];
    }
    [chunks, length] = [[unread], unread.length];
  }
}
