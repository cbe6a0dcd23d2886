// Between the content of an ACP prompt and the agent's input.
import { fileURLToPath } from "node:url";
import type { ContentBlock, EmbeddedResource } from "@agentclientprotocol/sdk";
import { textInput, UserError, type UserInput } from "@codex/protocol";

function imageInput(mimeType: string, base64: string): UserInput {
  return { type: "image", url: `data:${mimeType};base64,${base64}` };
}

/** A path is what the model's tools take. A fragment, such as a range of lines, stays. */
function placeOf(uri: string): string {
  try {
    return fileURLToPath(uri) + new URL(uri).hash;
  } catch {
    return uri;
  }
}

function embeddedInput({ resource }: EmbeddedResource): UserInput {
  const place = placeOf(resource.uri);
  if ("text" in resource) return textInput(`<context source=${JSON.stringify(place)}>\n${resource.text}\n</context>`);
  if (resource.mimeType?.startsWith("image/")) return imageInput(resource.mimeType, resource.blob);
  throw new UserError(`${place} is neither text nor an image, so it cannot be part of a prompt.`);
}

export function userInput(block: ContentBlock): UserInput {
  switch (block.type) {
    case "text":
      return textInput(block.text);
    case "image":
      return imageInput(block.mimeType, block.data);
    case "resource_link":
      return { type: "mention", name: block.name, path: placeOf(block.uri) };
    case "resource":
      return embeddedInput(block);
    case "audio":
      throw new UserError("Audio cannot be part of a prompt. Send text or images.");
  }
}

export function contentBlock(input: UserInput): ContentBlock {
  if (input.type === "text") return { type: "text", text: input.text };
  if (input.type !== "image") return { type: "text", text: input.path };
  const [prefix, mimeType] = /^data:([^;,]+);base64,/.exec(input.url) ?? [];
  if (!prefix || !mimeType) return { type: "resource_link", name: "image", uri: input.url };
  return { type: "image", mimeType, data: input.url.slice(prefix.length) };
}
