import { sha256Hex } from "@codex/host";

/** The strictest provider's limit. */
const MAX_NAME_LENGTH = 64;
const HASH_LENGTH = 8;

function plain(name: string): string {
  return name.replaceAll(/\W/g, "_");
}

/** How the names of a server's tools begin, even those that had to be cut. */
export function namePrefix(server: string): string {
  return `mcp__${plain(server)}__`.slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1);
}

/** A name that every provider takes, and that is not among `taken`. */
export function functionName(server: string, tool: string, taken: ReadonlySet<string>): string {
  const name = `mcp__${plain(server)}__${plain(tool)}`;
  if (name.length <= MAX_NAME_LENGTH && !taken.has(name)) return name;
  const hash = sha256Hex(JSON.stringify([server, tool]));
  return `${name.slice(0, MAX_NAME_LENGTH - HASH_LENGTH - 1)}_${hash.slice(0, HASH_LENGTH)}`;
}
