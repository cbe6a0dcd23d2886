export const IS_WINDOWS = process.platform === "win32";

/** A terminal is then a pseudo console, and not a pair of descriptors. */
export const USES_CONPTY = IS_WINDOWS;

/** Windows calls it `Path`, and a copy of `process.env` no longer ignores letter case. Call this before any is made. */
export function normalizePathVariable(): void {
  if (!IS_WINDOWS) return;
  const { PATH } = process.env;
  delete process.env.PATH;
  if (PATH !== undefined) process.env.PATH = PATH;
}
