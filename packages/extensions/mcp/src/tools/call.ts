// A call to a server, as an action with its item.
import {
  awakeMs,
  errorMessage,
  imageDataUrl,
  isRecord,
  type ItemOf,
  lazy,
  MAX_IMAGE_MIB,
  mcpCallText,
  UserError,
} from "@codex/protocol";
import { type Access, type Action, ToolError, truncateMiddle } from "@codex/tools";
import * as z from "zod";

/** An item goes to every client and into the rollout. */
const MAX_ITEM_BYTES = 1024 * 1024;

type Item = ItemOf<"mcpToolCall">;

const CallResult = lazy(() =>
  z.object({
    content: z.array(z.unknown()).catch([]),
    structuredContent: z.unknown().optional(),
    isError: z.boolean().optional().catch(undefined),
    _meta: z.unknown().optional(),
  }),
);

export const CALL_RESULT_TYPE = "{ content: any[]; structuredContent?: any; isError?: boolean }";

/** A data URL, for an image block or a binary resource that models can see. */
export function imageIn(block: unknown): string | null {
  if (!isRecord(block)) return null;
  if (isRecord(block.resource)) return imageIn(block.resource);
  const data = block.type === "image" ? block.data : block.blob;
  if (typeof data !== "string") return null;
  const bytes = Buffer.from(data.replace(/^data:[^,]{0,100},/, ""), "base64");
  return bytes.length > MAX_IMAGE_MIB * 1024 * 1024 ? null : imageDataUrl(bytes);
}

function bounded(result: Item["result"], text: string): Item["result"] {
  if (JSON.stringify(result).length <= MAX_ITEM_BYTES) return result;
  return {
    content: [{ type: "text", text: truncateMiddle(text, MAX_ITEM_BYTES) }],
    structuredContent: null,
    _meta: null,
  };
}

export function callAction(
  call: Pick<Item, "id" | "server" | "tool" | "arguments" | "readOnlyHint">,
  access: Access,
  send: () => Promise<unknown>,
): Action {
  const item: Item = {
    type: "mcpToolCall",
    ...call,
    status: "inProgress",
    result: null,
    error: null,
    durationMs: null,
  };
  return {
    access,
    item,
    async run() {
      const startedAtMs = awakeMs();
      const answer = await send().catch((error: unknown) => {
        throw error instanceof UserError ? new ToolError(errorMessage(error)) : error;
      });
      const { content, structuredContent = null, isError, _meta = null } = CallResult().parse(answer);
      const result = { content, structuredContent, _meta };
      const text = mcpCallText({ result, error: null }) || "(no output)";
      const status = isError ? "failed" : "completed";
      return {
        text: isError ? `The tool reported an error:\n${text}` : text,
        value: { content, structuredContent: structuredContent ?? undefined, isError },
        images: content.flatMap((block) => imageIn(block) ?? []),
        item: { ...item, status, result: bounded(result, text), durationMs: Math.round(awakeMs() - startedAtMs) },
      };
    },
  };
}
