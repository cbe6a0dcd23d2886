// File operations that a client asks for. A failure is the system's own error, or a `UserError` for a wrong request.
import { randomUUID } from "node:crypto";
import { constants, promises as fs, type Stats } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isWithin, realPath } from "@codex/host";
import { errorCode, type ParsedParams, type Result, UserError } from "@codex/protocol";

/** In base64, this still fits in one message. */
const MAX_READ_MB = 45;
const NUMBERED_NAMES = 100;

export function checkAbsolute(path: string): string {
  if (isAbsolute(path) && !path.includes("\0")) return resolve(path);
  throw new UserError(`${JSON.stringify(path)} is not an absolute path.`);
}

/** Opening a pipe or a device could wait for ever. */
function checkNotSpecial(path: string, stats: Stats | null): void {
  if (stats && !stats.isFile() && !stats.isDirectory()) throw new UserError(`${path} is not a regular file.`);
}

function statOrNull(path: string): Promise<Stats | null> {
  return fs.stat(path).catch(() => null);
}

export async function readBase64(path: string): Promise<string> {
  const stats = await fs.stat(path);
  checkNotSpecial(path, stats);
  if (stats.size > MAX_READ_MB * 1024 * 1024) throw new UserError(`${path} is larger than ${MAX_READ_MB} MB.`);
  return fs.readFile(path, "base64");
}

/** In place, so that links and attributes stay. The file grows first, so that a full disk leaves it as it was. */
async function overwrite(path: string, bytes: Buffer): Promise<void> {
  const { size } = await fs.stat(path);
  try {
    await fs.appendFile(path, bytes.subarray(size));
  } catch (error) {
    await fs.truncate(path, size);
    throw error;
  }
  await fs.writeFile(path, bytes.subarray(0, size), { flag: constants.O_WRONLY });
  await fs.truncate(path, bytes.length);
}

export async function writeBase64(path: string, dataBase64: string): Promise<void> {
  const bytes = Buffer.from(dataBase64, "base64");
  // Node skips what it cannot decode.
  if (bytes.toString("base64") !== dataBase64) throw new UserError("dataBase64 is not valid base64.");
  const stats = await statOrNull(path);
  checkNotSpecial(path, stats);
  await (stats ? overwrite(path, bytes) : fs.writeFile(path, bytes));
}

export async function readMetadata(path: string): Promise<Result<"fs/getMetadata">> {
  const [stats, own] = await Promise.all([fs.stat(path), fs.lstat(path)]);
  return {
    isDirectory: stats.isDirectory(),
    isFile: stats.isFile(),
    isSymlink: own.isSymbolicLink(),
    createdAtMs: Math.floor(stats.birthtimeMs),
    modifiedAtMs: Math.floor(stats.mtimeMs),
    sizeBytes: stats.isFile() ? stats.size : null,
  };
}

/** A link has the kind of its target. One that has no target is left out. */
export async function listFolder(path: string): Promise<Result<"fs/readDirectory">["entries"]> {
  const entries = [];
  for (const entry of await fs.readdir(path, { withFileTypes: true })) {
    const target = entry.isSymbolicLink() ? await statOrNull(join(path, entry.name)) : entry;
    if (target) entries.push({ fileName: entry.name, isDirectory: target.isDirectory(), isFile: target.isFile() });
  }
  return entries;
}

export async function remove(path: string, options: { recursive: boolean; force: boolean }): Promise<void> {
  if (dirname(path) === path) throw new UserError("The root folder cannot be removed.");
  const own = await fs.lstat(path).catch(() => null);
  await (own?.isDirectory() && !options.recursive ? fs.rmdir(path) : fs.rm(path, options));
}

export async function copy(source: string, destination: string, recursive: boolean): Promise<void> {
  const own = await fs.lstat(source);
  if (own.isSymbolicLink()) return fs.symlink(await fs.readlink(source), destination);
  checkNotSpecial(source, own);
  checkNotSpecial(destination, await statOrNull(destination));
  if (own.isFile()) return fs.copyFile(source, destination);
  if (!recursive) throw new UserError(`${source} is a folder. Set recursive to copy it.`);
  if (isWithin(realPath(source), realPath(destination))) throw new UserError(`Cannot copy ${source} into itself.`);
  const isCopyable = async (path: string): Promise<boolean> => {
    const stats = await fs.lstat(path);
    return stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
  };
  await fs.cp(source, destination, { recursive, verbatimSymlinks: true, filter: isCopyable });
}

/** False if the name is taken. */
async function claimFolder(path: string): Promise<boolean> {
  try {
    await fs.mkdir(path);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** Makes the folders from `base` down to `path`, and refuses a link among them. Gives the real path. */
async function makeParents(base: string, path: string): Promise<string> {
  if (!isWithin(base, path)) throw new UserError("resolveSymlinksThrough must be a folder above path.");
  let folder = realPath(base);
  await fs.mkdir(folder, { recursive: true });
  for (const name of relative(base, path).split(sep)) {
    folder = join(folder, name);
    await claimFolder(folder);
    if ((await fs.lstat(folder)).isSymbolicLink()) {
      throw new UserError(`${folder} is a symbolic link. Name it in resolveSymlinksThrough to follow it.`);
    }
  }
  return folder;
}

export async function createUniqueFolder(
  requested: ParsedParams<"fs/createUniqueDirectory">,
): Promise<Result<"fs/createUniqueDirectory">> {
  const wanted = checkAbsolute(requested.path);
  const parent = await makeParents(checkAbsolute(requested.resolveSymlinksThrough ?? sep), dirname(wanted));
  const stem = join(parent, basename(wanted));
  let path = stem;
  for (let count = 2; !(await claimFolder(path)); count++) {
    path = `${stem}-${count <= NUMBERED_NAMES ? count : randomUUID()}`;
  }
  const made = await Promise.allSettled((requested.subdirectories ?? []).map((name) => claimFolder(join(path, name))));
  return { path, subdirectoriesCreated: made.every(({ status }) => status === "fulfilled") };
}
