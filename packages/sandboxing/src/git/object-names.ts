const LOOSE_OBJECT = /^([0-9a-f]{38}|[0-9a-f]{62})$/;
const PACK_FILE = /^pack-[0-9a-f]+\.(pack|promisor|rev|mtimes|idx)$/;

/** Whether a subfolder of `objects` holds objects. */
export function isObjectFolder(name: string): boolean {
  return /^([0-9a-f]{2}|pack)$/.test(name);
}

/** Leaves out drafts and locks. Git takes a pack to be whole once its index is there, so indexes come last. */
export function objectFiles(folderName: string, names: string[]): string[] {
  const files = names.filter((name) => (folderName === "pack" ? PACK_FILE : LOOSE_OBJECT).test(name));
  return [...files.filter((name) => !name.endsWith(".idx")), ...files.filter((name) => name.endsWith(".idx"))];
}
