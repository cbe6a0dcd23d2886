import { fliph, PhotonImage, resize, rotate, SamplingFilter } from "@silvia-odwyer/photon-node";

const JPEG_QUALITY = 82;
/** How much smaller each further attempt is. */
const STEP = 0.75;
/** By EXIF orientation: the clockwise turn that sets a photograph upright, and whether it is then mirrored. */
const UPRIGHT: Record<number, [degrees: number, isMirrored: boolean]> = {
  2: [0, true],
  3: [180, false],
  4: [180, true],
  5: [90, true],
  6: [90, false],
  7: [270, true],
  8: [270, false],
};

export interface Scaled {
  url: string;
  /** Such as "4000x3000". */
  from: string;
  to: string;
}

/** The new file has no EXIF data, so the pixels themselves are turned. Frees `image`. */
function upright(image: PhotonImage, orientation = 1): PhotonImage {
  const [degrees, isMirrored] = UPRIGHT[orientation] ?? [0, false];
  const turned = degrees === 0 ? image : rotate(image, degrees);
  if (turned !== image) image.free();
  if (isMirrored) fliph(turned);
  return turned;
}

/** A drawing or a screenshot stays a PNG if that fits, since JPEG blurs text. Throws if the data cannot be decoded. */
export function scaled(
  file: Buffer,
  { type, orientation }: { type?: string; orientation?: number },
  limit: { side: number; bytes: number },
): Scaled {
  const original = PhotonImage.new_from_byteslice(file);
  const [width, height] = [original.get_width(), original.get_height()];
  const isSideways = (orientation ?? 1) >= 5;
  try {
    for (let factor = Math.min(1, limit.side / Math.max(width, height)); ; factor *= STEP) {
      const side = (length: number): number => Math.max(1, Math.round(length * factor));
      const image = upright(resize(original, side(width), side(height), SamplingFilter.Triangle), orientation);
      const png = type === "jpg" ? null : image.get_bytes();
      const bytes = png && png.length <= limit.bytes ? png : image.get_bytes_jpeg(JPEG_QUALITY);
      const to = `${image.get_width()}x${image.get_height()}`;
      image.free();
      if (bytes.length > limit.bytes) continue;
      const url = `data:image/${bytes === png ? "png" : "jpeg"};base64,${Buffer.from(bytes).toString("base64")}`;
      return { url, from: isSideways ? `${height}x${width}` : `${width}x${height}`, to };
    }
  } finally {
    original.free();
  }
}
