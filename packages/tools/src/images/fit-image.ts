import { type ContentPart, splitDataUrl, tryOr } from "@codex/protocol";

/** Anthropic's limit in a request with many images. Every provider shrinks a larger one before its model sees it. */
const MAX_SIDE = 2000;
/** As base64 that is just under the 5 MB which Anthropic and Bedrock allow. */
const MAX_BYTES = 3.5 * 1024 * 1024;
/** Decoding takes four bytes for each, and a small file can claim any number. */
const MAX_PIXELS = 120_000_000;

function note(text: string): ContentPart {
  return { type: "input_text", text: `[${text}]` };
}

/**
 * An image as every provider takes it. One that had to be scaled is followed by a note with both sizes, since the model
 * may have to name a point in it. An address, or data whose size cannot be read, is left for the provider to judge.
 */
async function fitImage(part: ContentPart): Promise<ContentPart[]> {
  const data = part.type === "input_image" ? splitDataUrl(part.image_url)?.data : undefined;
  if (part.type !== "input_image" || data === undefined) return [part];
  const bytes = Buffer.from(data, "base64");
  const { imageSize } = await import("image-size");
  const size = tryOr(() => imageSize(bytes), null);
  if (!size) return [part];
  // A model sees the pixels as they are stored, whatever a photograph's EXIF data says.
  const isUpright = (size.orientation ?? 1) <= 1;
  if (isUpright && Math.max(size.width, size.height) <= MAX_SIDE && bytes.length <= MAX_BYTES) return [part];
  const named = `An image of ${size.width}x${size.height} pixels was left out`;
  if (size.width * size.height > MAX_PIXELS) return [note(`${named}, since it is too large to scale.`)];
  const { scaled } = await import("./scale.ts");
  const result = tryOr(() => scaled(bytes, size, { side: MAX_SIDE, bytes: MAX_BYTES }), null);
  if (!result) return [note(`${named}, since its data is damaged.`)];
  const { url, from, to } = result;
  return [
    { ...part, image_url: url },
    ...(from === to ? [] : [note(`The image was scaled from ${from} to ${to} pixels.`)]),
  ];
}

export async function fitImages(parts: ContentPart[]): Promise<ContentPart[]> {
  const fitted: ContentPart[] = [];
  for (const part of parts) fitted.push(...(await fitImage(part)));
  return fitted;
}
