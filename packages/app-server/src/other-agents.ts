// Tells the user what was found of other agents' set-ups.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { type LoadedConfig, otherFilesFound } from "@codex/config";
import { otherInstructionsIn } from "@codex/core";
import { isWithin, replaceFile, sha256Hex } from "@codex/host";
import { adviceOn, tryOr } from "@codex/protocol";

/** A path from the project's root, or else from `~`. A folder of rules stands for its files. */
function shortName(path: string, root: string, home: string): string {
  const named = path.replace(/(?<=\/\.claude\/rules)\/.*/, "");
  if (isWithin(root, named) && root !== home) return relative(root, named);
  return isWithin(home, named) ? join("~", relative(home, named)) : named;
}

/** The user's own instruction files first, and then each folder's. */
export function instructionsFound(loaded: LoadedConfig, codexHome: string): ReturnType<typeof otherInstructionsIn>[] {
  const isRead = loaded.trust !== "untrusted" && loaded.config.project_doc_max_bytes !== 0;
  const folders = [null, ...(isRead ? loaded.project.folders : [])];
  return folders.map((folder) => otherInstructionsIn(folder, codexHome, loaded));
}

/** Null if nothing was found. */
export function foundLine(loaded: LoadedConfig, codexHome: string): string | null {
  const { otherAgents: others, project } = loaded;
  if (!others) return null;
  const { used, waiting } = otherFilesFound(others);
  const instructions = instructionsFound(loaded, codexHome).flatMap(({ files, replacedBy }) =>
    replacedBy ? [] : files,
  );
  const list = (paths: string[]): string =>
    [...new Set(paths.map((path) => shortName(path, project.root, others.home)))].join(", ");
  const all = [...instructions, ...used];
  const sentences = [
    ...(all.length > 0 ? [`Using your set-up for other agents: ${list(all)}.`] : []),
    ...(waiting.length > 0 ? [`Found ${list(waiting)}, to be used once you trust this project.`] : []),
  ];
  return sentences.length > 0 ? sentences.join(" ") : null;
}

/** The line, unless it has been given for this project and these files before. */
export function takeFoundLine(loaded: LoadedConfig, codexHome: string): string | null {
  const line = foundLine(loaded, codexHome);
  if (line === null) return null;
  const mark = join(codexHome, "other-agents", sha256Hex(`${loaded.project.trustRoot}\0${line}`));
  if (existsSync(mark)) return null;
  // With a home folder that cannot be written, the line comes again.
  tryOr(() => replaceFile(mark, ""), undefined);
  return `${line} ${adviceOn("leftOut")}`;
}
