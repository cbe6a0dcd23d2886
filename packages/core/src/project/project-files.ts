import { join } from "node:path";
import { entriesOf, isWithin, readTextOrEmpty, realPath } from "@codex/host";

const MAX_FILE_BYTES = 1024 * 1024;

/** One folder of a project, without what is hidden from the model. */
export interface ProjectFiles {
  /** A folder's name ends in a slash. */
  names: string[];
  has(...names: string[]): boolean;
  /** Empty for a file that is missing, hidden, or a link out of the folder. */
  read(name: string): string;
}

export function projectFiles(folder: string, isHidden: (path: string) => boolean): ProjectFiles {
  const real = realPath(folder);
  const names = entriesOf(real)
    .slice(0, 2000)
    .filter(({ name }) => !isHidden(join(real, name)))
    .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name));
  return {
    names,
    has: (...wanted) => wanted.some((name) => names.includes(name)),
    read(name) {
      const path = names.includes(name) ? realPath(join(real, name)) : null;
      const isReadable = path !== null && isWithin(real, path) && !isHidden(path);
      return isReadable ? readTextOrEmpty(path, MAX_FILE_BYTES) : "";
    },
  };
}
