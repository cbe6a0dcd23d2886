import { decodeText, type Infer, lazy, MAX_IMAGE_MIB, textInput, UserError, type UserInput } from "@codex/protocol";
import * as z from "zod";
import { IMAGE_DATA } from "../text/image.tsx";

const MAX_TEXT_KIB = 256;

export const Attachment = lazy(() =>
  z.object({ name: z.string(), kind: z.enum(["image", "text"]), content: z.string().describe("A data URL, or text.") }),
);
export type Attachment = Infer<typeof Attachment>;

function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => resolve(reader.result as string));
    reader.addEventListener("error", () => reject(new UserError(`${file.name} cannot be read.`)));
    reader.readAsDataURL(file);
  });
}

export async function readAttachment(file: File): Promise<Attachment> {
  const { name, size, type } = file;
  if (IMAGE_DATA.test(`data:${type};base64,`)) {
    if (size > MAX_IMAGE_MIB * 1024 * 1024) throw new UserError(`${name} is larger than ${MAX_IMAGE_MIB} MiB.`);
    return { name, kind: "image", content: await dataUrlOf(file) };
  }
  const wayOut = "Put it in the project, and name it with @.";
  if (size > MAX_TEXT_KIB * 1024) throw new UserError(`${name} is larger than ${MAX_TEXT_KIB} KiB. ${wayOut}`);
  const content = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (content.includes("\0"))
    throw new UserError(`${name} is neither text nor a PNG, JPEG, GIF or WebP image. ${wayOut}`);
  return { name, kind: "text", content };
}

export function attachmentInput({ name, kind, content }: Attachment): UserInput {
  if (kind === "image") return { type: "image", url: content };
  return textInput(`<file name=${JSON.stringify(name)}>\n${content.trimEnd()}\n</file>`);
}
