import type { ItemOf } from "@codex/protocol";
import { markdownLines } from "../../text/markdown.ts";
import type { RenderContext } from "../../text/theme.ts";
import type { Cell } from "../cell.ts";

export type MessageItem = ItemOf<"agentMessage" | "plan">;

export function messageHeading(type: MessageItem["type"], { theme, plain }: RenderContext): string[] {
  if (type === "plan") return [theme.bold(theme.accent("Proposed plan")), ""];
  return plain ? ["Codex:"] : [];
}

/** It has no margin, so that code in it can be copied as it is. */
export function messageCell({ type, text }: MessageItem): Cell {
  return (renderContext) => [...messageHeading(type, renderContext), ...markdownLines(text, renderContext)];
}
