export const MAX_IMAGE_MIB = 20;

/** How each format's first bytes look in hexadecimal. */
const SIGNATURES = {
  png: /^89504e470d0a1a0a/,
  jpeg: /^ffd8ff/,
  gif: /^474946383[79]61/,
  webp: /^52494646.{8}57454250/,
};

/** An image as a data URL, with the type that its content shows. Null unless it is a PNG, JPEG, GIF or WebP. */
export function imageDataUrl(bytes: Buffer): string | null {
  const start = bytes.toString("hex", 0, 12);
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  return format ? `data:image/${format};base64,${bytes.toString("base64")}` : null;
}

/** Null for any other address. */
export function splitDataUrl(url: string): { mimeType: string; data: string } | null {
  const [prefix, mimeType] = /^data:(image\/[\w.+-]+);base64,/.exec(url) ?? [];
  return prefix && mimeType ? { mimeType, data: url.slice(prefix.length) } : null;
}

export function hasImageExtension(path: string): boolean {
  return /\.(png|jpe?g|gif|webp)$/i.test(path);
}
