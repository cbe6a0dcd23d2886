// Weights that the user points to: a GGUF file is used where it lies, and a safetensors folder is converted once.
import { existsSync } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { sha256Hex } from "@codex/host";
import { adviceOn, fileErrorReason, UserError } from "@codex/protocol";
import { convertToGguf, describeModel } from "../convert/convert.ts";
import { DESCRIPTION_FILES, isWeightsFile } from "../convert/source.ts";
import { type Job, notify, LOCK_FILE, withLock } from "../job.ts";
import { inspectGguf } from "./gguf-check.ts";

function shortHash(text: string): string {
  return sha256Hex(text).slice(0, 16);
}

/** Changes when any file that goes into the conversion does. */
async function fingerprint(folder: string, names: readonly string[]): Promise<string> {
  const lines: string[] = [];
  for (const name of names.filter((name) => isWeightsFile(name) || DESCRIPTION_FILES.includes(name)).toSorted()) {
    const { size, mtimeMs } = await stat(join(folder, name));
    lines.push(`${name} ${size} ${mtimeMs}`);
  }
  return shortHash(lines.join("\n"));
}

async function convertFolder(root: string, folder: string, job: Job): Promise<string> {
  const names = await readdir(folder);
  if (!names.some(isWeightsFile)) {
    throw new UserError(`${folder} holds no model.safetensors. Pass a .gguf file, or a folder of such weights.`);
  }
  const home = join(root, "converted", shortHash(folder));
  const target = join(home, `${await fingerprint(folder, names)}.gguf`);
  if (existsSync(target)) return target;

  const source = { folder, name: folder };
  await describeModel(source);
  await withLock(home, folder, job, async () => {
    if (existsSync(target)) return;
    for (const outdated of await readdir(home))
      if (outdated !== LOCK_FILE) await rm(join(home, outdated), { recursive: true });
    notify(job, `Converting ${folder} to ${target}, which takes about half its size.`);
    await convertToGguf(source, target, job);
  });
  return target;
}

/** The GGUF file for an absolute path. */
export async function prepareLocalWeights(root: string, path: string, job: Job): Promise<string> {
  const stats = await stat(path).catch((error: unknown) => {
    throw new UserError(`Cannot read the model ${path}: ${fileErrorReason(error)}. ${adviceOn("weightsPath")}`);
  });
  if (stats.isDirectory()) return convertFolder(root, path, job);
  const verdict = stats.isFile() ? await inspectGguf(path) : "other";
  if (verdict === "sound") return path;
  if (verdict === "damaged") throw new UserError(`${path} is not a whole GGUF file of version 2 or 3. Fetch it again.`);
  throw new UserError(`${path} is not a GGUF file. Pass a .gguf file, or the folder that holds safetensors weights.`);
}
