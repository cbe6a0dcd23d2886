/** A PNG of one grey pixel. */
export const TINY_PNG = Buffer.from(
  "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b550000000a49444154789c636800000082008177cd72b60000000049454e44ae426082",
  "hex",
);

export function patchOf(...lines: string[]): string {
  return ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
}

/** A promise that the test resolves, to hold a reply back. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

/** A script for Node. Its first lines say what it takes. */
export const QUIRKY_MCP_SERVER = `${import.meta.dirname}/../quirky-mcp-server.mjs`;

/** The same for a server of MCP's current revision. */
export const CURRENT_MCP_SERVER = `${import.meta.dirname}/../current-mcp-server.mjs`;
