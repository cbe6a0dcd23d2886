export const MAX_IMAGE_MIB = 20;

/** How each format's first bytes look in hexadecimal. */
const SIGNATURES = {
  png: /^89504e470d0a1a0a/,
  jpeg: /^ffd8ff/,
  gif: /^474946383[79]61/,
  webp: /^52494646.{8}57454250/,
};

/** The media type that a file's first bytes show. Null unless it is a PNG, JPEG, GIF or WebP. */
export function imageTypeOf(bytes: Uint8Array): string | null {
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  return format ? `image/${format}` : null;
}

/** An image as a data URL, with the type that its content shows. */
export function imageDataUrl(bytes: Buffer): string | null {
  const type = imageTypeOf(bytes);
  return type && `data:${type};base64,${bytes.toString("base64")}`;
}

/** Null for any other address. */
export function splitDataUrl(url: string): { mimeType: string; data: string } | null {
  const [prefix, mimeType] = /^data:(image\/[\w.+-]+);base64,/.exec(url) ?? [];
  return prefix && mimeType ? { mimeType, data: url.slice(prefix.length) } : null;
}

export function hasImageExtension(path: string): boolean {
  return /\.(png|jpe?g|gif|webp)$/i.test(path);
}
