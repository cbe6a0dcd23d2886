// Loading Node's Web Crypto takes several milliseconds, and a short run needs nothing of it but ids. This file also
// runs in the web page, so it imports none of Node's modules.
const POOL_BYTES = 4096;

let pool = new Uint8Array(0);

/** False where the device is not to be had. */
function fillFromDevice(bytes: Uint8Array): boolean {
  if (typeof process === "undefined" || process.platform === "win32") return false;
  try {
    const { openSync, readSync, closeSync } = process.getBuiltinModule("node:fs");
    const device = openSync("/dev/urandom", "r");
    try {
      return readSync(device, bytes) === bytes.length;
    } finally {
      closeSync(device);
    }
  } catch {
    return false;
  }
}

/** Up to 4,096 bytes from the system's generator. */
export function randomBytes(count: number): Uint8Array {
  if (pool.length < count) {
    pool = new Uint8Array(POOL_BYTES);
    if (!fillFromDevice(pool)) crypto.getRandomValues(pool);
  }
  const bytes = pool.slice(0, count);
  pool = pool.subarray(count);
  return bytes;
}
