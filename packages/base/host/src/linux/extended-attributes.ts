// Node has no calls for extended attributes, which on Linux also hold ACLs and security labels.
import { constants } from "node:os";
import { lazy } from "@codex/protocol";
import { loadKoffi } from "./load-koffi.ts";

/** The kernel's limit, both for a value and for the list of names. */
const MAX_BYTES = 64 * 1024;

type Call = (...args: (number | Buffer)[]) => number;

const libc = lazy(() => {
  const koffi = loadKoffi();
  const library = koffi.load(null);
  return {
    errno: () => koffi.errno(),
    list: library.func("long flistxattr(int, void *, size_t)") as Call,
    get: library.func("long fgetxattr(int, void *, void *, size_t)") as Call,
    set: library.func("int fsetxattr(int, void *, void *, size_t, int)") as Call,
    remove: library.func("int fremovexattr(int, void *)") as Call,
  };
});

/** Names are bytes, which Latin-1 carries unchanged. */
const nameBytes = (name: string): Buffer => Buffer.from(`${name}\0`, "latin1");

function attributesOf(file: number): Map<string, Buffer> | null {
  const { list, get, errno } = libc();
  const buffer = Buffer.allocUnsafe(MAX_BYTES);
  const attributes = new Map<string, Buffer>();
  const length = list(file, buffer, MAX_BYTES);
  if (length < 0) return errno() === constants.errno.ENOTSUP ? attributes : null;
  for (const name of buffer.toString("latin1", 0, length).split("\0").slice(0, -1)) {
    const size = get(file, nameBytes(name), buffer, MAX_BYTES);
    if (size < 0) return null;
    attributes.set(name, Buffer.from(buffer.subarray(0, size)));
  }
  return attributes;
}

function isAvailable(): boolean {
  try {
    return process.platform === "linux" && Boolean(libc());
  } catch {
    return false; // Koffi is optional.
  }
}

/** Gives the open file `to` exactly the attributes of `from`. False where that is not allowed, or cannot be done here. */
export function copyExtendedAttributes(from: number, to: number): boolean {
  if (!isAvailable()) return false;
  const { set, remove } = libc();
  const [wanted, present] = [attributesOf(from), attributesOf(to)];
  if (!wanted || !present) return false;
  // A new file inherits its folder's default ACL.
  const surplus = [...present.keys()].filter((name) => !wanted.has(name));
  const missing = [...wanted].filter(([name, value]) => !present.get(name)?.equals(value));
  return (
    surplus.every((name) => remove(to, nameBytes(name)) === 0) &&
    missing.every(([name, value]) => set(to, nameBytes(name), value, value.length, 0) === 0)
  );
}
