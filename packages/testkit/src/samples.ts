import { crc32, deflateSync } from "node:zlib";

/** A PNG of one grey pixel. */
export const TINY_PNG = Buffer.from(
  "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b550000000a49444154789c636800000082008177cd72b60000000049454e44ae426082",
  "hex",
);

/** A grey PNG. `pixel` gives the brightness at each offset. */
export function pngOf(width: number, height: number, pixel: (offset: number) => number = () => 0): Buffer {
  const word = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, data: Buffer): Buffer => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  // Each row starts with its filter, which is none.
  const rows = Buffer.alloc((width + 1) * height).map((_, offset) => (offset % (width + 1) === 0 ? 0 : pixel(offset)));
  return Buffer.concat([
    TINY_PNG.subarray(0, 8),
    chunk("IHDR", Buffer.concat([word(width), word(height), Buffer.from([8, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(rows, { level: 1 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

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
