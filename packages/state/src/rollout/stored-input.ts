// A user's input as rollouts spell it.
import { isRecord, UserInput } from "@codex/protocol";

export function storeInput(part: UserInput): object {
  switch (part.type) {
    case "text": {
      const elements = part.text_elements.map(({ byteRange, placeholder }) => ({ byte_range: byteRange, placeholder }));
      return { ...part, text_elements: elements };
    }
    case "image":
      return { type: "image", image_url: part.url };
    case "localImage":
      return { type: "local_image", path: part.path };
    default:
      return part;
  }
}

function respell(stored: Record<string, unknown>): unknown {
  switch (stored.type) {
    case "text": {
      const elements = Array.isArray(stored.text_elements) ? stored.text_elements.filter(isRecord) : [];
      return { ...stored, text_elements: elements.map((element) => ({ ...element, byteRange: element.byte_range })) };
    }
    case "image":
      return { type: "image", url: stored.image_url };
    case "local_image":
      return { type: "localImage", path: stored.path };
    default:
      return stored;
  }
}

/** Leaves out the parts of kinds that we do not have. */
export function restoreInput(stored: unknown[]): UserInput[] {
  return stored.filter(isRecord).flatMap((part) => UserInput().safeParse(respell(part)).data ?? []);
}
