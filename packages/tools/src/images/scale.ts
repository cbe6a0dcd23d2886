import { PhotonImage, resize, SamplingFilter } from "@silvia-odwyer/photon-node";

const JPEG_QUALITY = 82;
/** How much smaller each further attempt is. */
const STEP = 0.75;
/** By EXIF orientation: which of the stored axes run backwards. From 5 on, the axes also change places. */
const BACKWARDS_X = [2, 3, 7, 8];
const BACKWARDS_Y = [3, 4, 6, 7];

export interface Scaled {
  url: string;
  /** Such as "4000x3000". */
  from: string;
  to: string;
}

/**
 * The new file has no EXIF data, so the pixels themselves are turned. The library's own `rotate` shears them, which
 * shifts the picture and cuts its edges. Frees `image`.
 */
function upright(image: PhotonImage, orientation = 1): PhotonImage {
  if (orientation <= 1) return image;
  const [width, height] = [image.get_width(), image.get_height()];
  const stored = new Uint32Array(image.get_raw_pixels().buffer);
  image.free();
  const turned = new Uint32Array(stored.length);
  const isSideways = orientation >= 5;
  const [flipsX, flipsY] = [BACKWARDS_X.includes(orientation), BACKWARDS_Y.includes(orientation)];
  stored.forEach((pixel, index) => {
    const [column, row] = [index % width, Math.floor(index / width)];
    const x = flipsX ? width - 1 - column : column;
    const y = flipsY ? height - 1 - row : row;
    turned[isSideways ? x * height + y : y * width + x] = pixel;
  });
  return new PhotonImage(new Uint8Array(turned.buffer), isSideways ? height : width, isSideways ? width : height);
}

/** JPEG has no transparency. Clear parts would turn black, and hide dark lines that are drawn on them. */
function jpegOnWhite(image: PhotonImage): Uint8Array {
  const pixels = image.get_raw_pixels();
  for (let start = 0; start < pixels.length; start += 4) {
    const opacity = (pixels[start + 3] ?? 255) / 255;
    for (let at = start; at < start + 3; at++) pixels[at] = (pixels[at] ?? 0) * opacity + 255 * (1 - opacity);
  }
  const flat = new PhotonImage(pixels, image.get_width(), image.get_height());
  const bytes = flat.get_bytes_jpeg(JPEG_QUALITY);
  flat.free();
  return bytes;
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
      const bytes = png && png.length <= limit.bytes ? png : jpegOnWhite(image);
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
