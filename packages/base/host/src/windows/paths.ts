import { win32 } from "node:path";

/** `name` without a stream, and without the dots and spaces that Windows drops from its end. */
function plainName(name: string): string {
  const [file = ""] = name.split(":");
  let end = file.length;
  while (file[end - 1] === "." || file[end - 1] === " ") end--;
  return file.slice(0, end);
}

/** An absolute Windows path with backslashes, no `\\?\` or `\\.\` before its drive or share, and plain names. */
export function withoutWindowsAliases(path: string): string {
  const normal = win32
    .normalize(path)
    .replace(/^\\\\[?.]\\UNC\\/i, "\\\\")
    .replace(/^\\\\[?.]\\(?=[a-z]:)/i, "");
  const { root } = win32.parse(normal);
  return root + normal.slice(root.length).split("\\").map(plainName).filter(Boolean).join("\\");
}
