import { readFile } from "node:fs/promises";
import { imageDataUrl, type Infer, lazy, MAX_IMAGE_MIB } from "@codex/protocol";
import * as z from "zod";
import { type Tool, ToolError, type ToolItem } from "../tool.ts";
import { checkVisible, resolveToolPath, statRegularFile, unreadable } from "./access.ts";
import { suggestingPaths } from "./near-paths.ts";

const ImageInput = lazy(() => z.strictObject({ path: z.string() }));

export const viewImageTool: Tool<Infer<typeof ImageInput>> = {
  name: "view_image",
  description: "Look at a PNG, JPEG, GIF or WebP file.",
  input: ImageInput,
  valueType: "{ image_url: string }",
  readOnly: true,
  prepare(input, context) {
    const path = resolveToolPath(context.cwd, input.path);
    const item = { type: "imageView", id: context.callId, path } satisfies ToolItem;
    return {
      access: { kind: "read", paths: [path] },
      item,
      async run() {
        checkVisible(context, [path]);
        const url = await suggestingPaths(path, context, () => loadImage(path));
        return { text: `The image ${path} is attached.`, images: [url], value: { image_url: url }, item };
      },
    };
  },
};

/** An image file as a data URL. The type comes from the content, not the name. */
export async function loadImage(path: string): Promise<string> {
  if (statRegularFile(path).size > MAX_IMAGE_MIB * 1024 * 1024) {
    throw new ToolError(`${path} is larger than ${MAX_IMAGE_MIB} MiB. Scale the image down first.`);
  }
  const bytes = await readFile(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  const url = imageDataUrl(bytes);
  if (url === null) throw new ToolError(`${path} is not a PNG, JPEG, GIF or WebP image. Convert it to one of those.`);
  return url;
}
