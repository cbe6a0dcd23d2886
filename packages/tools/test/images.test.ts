import { PhotonImage } from "@silvia-odwyer/photon-node";
import { expect, test } from "vitest";
import { fitImages } from "../src/images/fit-image.ts";
import { scaled } from "../src/images/scale.ts";

function picture(width, height, colourAt) {
  const pixels = Array.from({ length: width * height }, (_, at) => colourAt(at % width, Math.floor(at / width)));
  return new PhotonImage(Uint8Array.from(pixels.flat()), width, height);
}

/** Its quarters have the grey levels 1 to 4, in reading order. */
function photograph(orientation) {
  const grey = (x, y) => 60 * (1 + Number(x >= 32) + 2 * Number(y >= 16));
  const jpeg = picture(64, 32, (x, y) => [...Array(3).fill(grey(x, y)), 255]).get_bytes_jpeg(95);
  const exif = `ffe100224578696600004d4d002a0000000800010112000300000001000${orientation}000000000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
}

function cornersOf(url) {
  const image = PhotonImage.new_from_base64(url.split(",")[1]);
  const [width, height, pixels] = [image.get_width(), image.get_height(), image.get_raw_pixels()];
  const corners = [0, width - 1, width * (height - 1), width * height - 1];
  return `${width}x${height} ${corners.map((at) => Math.round(pixels[at * 4] / 60)).join("")}`;
}

test.each([
  [1, "64x32 1234"],
  [2, "64x32 2143"],
  [3, "64x32 4321"],
  [4, "64x32 3412"],
  [5, "32x64 1324"],
  [6, "32x64 3142"],
  [7, "32x64 4231"],
  [8, "32x64 2413"],
])("a small photograph with orientation %d is set upright, out to its corners", async (orientation, corners) => {
  const url = `data:image/jpeg;base64,${photograph(orientation).toString("base64")}`;
  const parts = await fitImages([{ type: "input_image", image_url: url }]);
  expect(parts.map((part) => cornersOf(part.image_url))).toEqual([corners]);
});

test("the clear parts of a PNG that has to become a JPEG are white", () => {
  const noise = (x, y) => [(x * x * y * 31) % 251, (x * y * y * 17) % 241, (x * y * 13) % 239, 0];
  const { url } = scaled(Buffer.from(picture(64, 64, noise).get_bytes()), { type: "png" }, { side: 64, bytes: 2000 });
  expect([url.split(";")[0], cornersOf(url)]).toEqual(["data:image/jpeg", "64x64 4444"]);
});
