import {
  decodeText,
  hasImageExtension,
  imageTypeOf,
  type Infer,
  lazy,
  MAX_IMAGE_MIB,
  textFileIn,
  textFileInput,
  UserError,
  type UserInput,
} from "@codex/protocol";
import * as z from "zod";

const MAX_TEXT_KIB = 256;
const SIGNATURE_BYTES = 12;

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

async function readImage(file: File): Promise<Attachment> {
  const { name, size } = file;
  if (size > MAX_IMAGE_MIB * 1024 * 1024) throw new UserError(`${name} is larger than ${MAX_IMAGE_MIB} MiB.`);
  // The first bytes of an image that was cut short still look right.
  const bitmap = await createImageBitmap(file).catch(() => null);
  if (!bitmap) throw new UserError(`${name} is a damaged image. Save it again.`);
  bitmap.close();
  return { name, kind: "image", content: await dataUrlOf(file) };
}

/** A browser takes a file's type from its name, so the content decides here. */
export async function readAttachment(file: File): Promise<Attachment> {
  const { name, size } = file;
  const start = await file
    .slice(0, SIGNATURE_BYTES)
    .arrayBuffer()
    .catch(() => null);
  if (!start) throw new UserError(`${name} cannot be read. A folder cannot be attached.`);
  const type = imageTypeOf(new Uint8Array(start));
  if (type) return readImage(new File([file], name, { type }));
  if (hasImageExtension(name)) throw new UserError(`${name} is not a PNG, JPEG, GIF or WebP image. Save it as one.`);
  const wayOut = "Put it in the project, and name it with @.";
  if (size > MAX_TEXT_KIB * 1024) throw new UserError(`${name} is larger than ${MAX_TEXT_KIB} KiB. ${wayOut}`);
  const content = decodeText(new Uint8Array(await file.arrayBuffer()));
  if (content.includes("\0"))
    throw new UserError(`${name} is neither text nor a PNG, JPEG, GIF or WebP image. ${wayOut}`);
  return { name, kind: "text", content };
}

export function attachmentInput({ name, kind, content }: Attachment): UserInput {
  if (kind === "image") return { type: "image", url: content };
  return textFileInput(name, content.trimEnd());
}

export function attachmentsIn(input: UserInput[]): Attachment[] {
  return input.flatMap((part): Attachment[] => {
    if (part.type === "image") return [{ name: "Image", kind: "image", content: part.url }];
    const file = textFileIn(part);
    return file ? [{ name: file.name, kind: "text", content: file.text }] : [];
  });
}
