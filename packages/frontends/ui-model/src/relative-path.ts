/** As `path.relative`, for a server's absolute paths, and also in a browser. */
export function relativePath(from: string, to: string): string {
  const [start = [], end = []] = [from, to].map((path) => path.split("/").filter(Boolean));
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => ".."), ...end.slice(shared)].join("/");
}
