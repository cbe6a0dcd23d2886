/**
 * Loads an ES module that lies outside the bundle. The build keeps this file apart, because `import()` does not work
 * in code that was compiled from a code cache.
 */
export function importModule(fileUrl: string): Promise<unknown> {
  return import(/* @vite-ignore */ fileUrl);
}
