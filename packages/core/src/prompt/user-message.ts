import { resolve } from "node:path";
import { readOptionalText, refusePlantedLink } from "@codex/config";
import { type ContentPart, type ItemOf, type Message, newId, UserError, type UserInput } from "@codex/protocol";
import { fitImages, loadImage, ToolError } from "@codex/tools";

export const MAX_INPUT_CHARACTERS = 1024 * 1024;

/** One message from the user, as front ends show it and as the model gets it. */
export interface UserMessage {
  item: ItemOf<"userMessage">;
  message: Message;
  /** The files that it names with `@` are read when the model gets it. */
  attachesFiles?: boolean;
}

async function contentPart(part: UserInput, cwd: string): Promise<ContentPart> {
  switch (part.type) {
    case "text":
      return { type: "input_text", text: part.text };
    case "image":
      return { type: "input_image", image_url: part.url, detail: part.detail ?? undefined };
    case "localImage":
      return {
        type: "input_image",
        image_url: await readImage(resolve(cwd, part.path)),
        detail: part.detail ?? undefined,
      };
    case "mention":
      return { type: "input_text", text: `${part.name} refers to ${part.path}` };
    case "skill": {
      refusePlantedLink(resolve(cwd, part.path));
      const text = readOptionalText(resolve(cwd, part.path));
      if (text === null) throw new UserError(`The skill ${part.name} has no file at ${part.path}.`);
      return { type: "input_text", text: `<skill>\nName: ${part.name}\nFile: ${part.path}\n\n${text}\n</skill>` };
    }
  }
}

function isImage({ type }: UserInput): boolean {
  return type === "image" || type === "localImage";
}

/** Codex CLI's label, by which a prompt can name an image file. `number` counts the images of one message. */
function labelled(image: ContentPart, number: number, path: string): ContentPart[] {
  const opening = `<image name=[Image #${number}] path=${JSON.stringify(path)}>`;
  return [{ type: "input_text", text: opening }, image, { type: "input_text", text: "</image>" }];
}

async function messageContent(input: UserInput[], cwd: string): Promise<ContentPart[]> {
  const parts = input.map(async (part, index) => {
    const content = await contentPart(part, cwd);
    if (part.type !== "localImage") return [content];
    const number = input.slice(0, index + 1).filter(isImage).length;
    return labelled(content, number, resolve(cwd, part.path));
  });
  return fitImages((await Promise.all(parts)).flat());
}

async function readImage(path: string): Promise<string> {
  try {
    return await loadImage(path);
  } catch (error) {
    throw error instanceof ToolError ? new UserError(error.message) : error;
  }
}

/** Reads the files that `input` names. Throws a `UserError` before anything is recorded. */
export async function userMessage(input: UserInput[], cwd: string, clientId: string | null): Promise<UserMessage> {
  if (input.length === 0) throw new UserError("The message is empty. Give some text or an image.");
  const length = input.reduce((sum, part) => sum + (part.type === "text" ? part.text.length : 0), 0);
  if (length > MAX_INPUT_CHARACTERS) {
    throw new UserError(
      `The message is longer than ${MAX_INPUT_CHARACTERS} characters. Put the text in a file, and name that.`,
    );
  }
  const content = await messageContent(input, cwd);
  return {
    item: { type: "userMessage", id: newId(), clientId, content: input },
    message: { type: "message", role: "user", content },
  };
}
