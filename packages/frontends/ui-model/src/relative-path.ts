// Paths of the server's, which may run on another system than its client. This also runs in a browser.
const WINDOWS_ROOT = /^([a-z]:[\\/]|\\\\)/i;

export function isAbsolutePath(path: string): boolean {
  return path.startsWith("/") || WINDOWS_ROOT.test(path);
}

/** The names in an absolute path. On Windows the first is the drive. */
export function pathParts(path: string): string[] {
  return path.split(WINDOWS_ROOT.test(path) ? /[\\/]/ : "/").filter(Boolean);
}

/** As `path.relative`, but always with forward slashes. A path on another drive stays as it is. */
export function relativePath(from: string, to: string): string {
  const [start, end] = [pathParts(from), pathParts(to)];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  if (shared === 0 && WINDOWS_ROOT.test(to)) return to;
  return [...start.slice(shared).map(() => ".."), ...end.slice(shared)].join("/");
}
