// The cells of all that is neither a message, a command nor an edit.
import { agentCallText } from "@codex/ui-model";
import { isRecord, type ItemOf, mcpCallText, type ThreadItem } from "@codex/protocol";
import { Bot, Eye, Globe, Lightbulb, Plug, ScanSearch, Shrink, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Highlighted, Output } from "../text/code.tsx";
import { oneLine, shortPath } from "../text/format.ts";
import { FileImage, SafeImage } from "../text/image.tsx";
import { Markdown } from "../text/markdown.tsx";
import { ActionRow } from "./action-row.tsx";

type Call = ItemOf<"mcpToolCall" | "dynamicToolCall">;

function resultOf(item: Call): { text: string; images: string[] } {
  if (item.type === "mcpToolCall") {
    const blocks = (item.result?.content ?? []).filter(isRecord).filter(({ type }) => type === "image");
    const images = blocks.map(({ mimeType, data }) => `data:${String(mimeType)};base64,${String(data)}`);
    return { text: mcpCallText(item), images };
  }
  const parts = item.contentItems ?? [];
  return {
    text: parts.flatMap((part) => (part.type === "inputText" ? part.text : [])).join("\n"),
    images: parts.flatMap((part) => (part.type === "inputImage" ? part.imageUrl : [])),
  };
}

function CallCell({ item }: { item: Call }): ReactNode {
  const isMcp = item.type === "mcpToolCall";
  const { text, images } = resultOf(item);
  const words = Object.values(isRecord(item.arguments) ? item.arguments : {}).filter(
    (value) => typeof value === "string",
  );
  const hasFailed = item.status === "failed" || (!isMcp && item.success === false);
  return (
    <ActionRow
      icon={isMcp ? Plug : Wrench}
      verb={item.status === "inProgress" ? "Calling" : "Called"}
      object={<code>{oneLine([isMcp ? `${item.server}.${item.tool}` : item.tool, ...words].join(" "))}</code>}
      notes={hasFailed && <span className="bad">failed</span>}
      isRunning={item.status === "inProgress"}
      startsOpen={hasFailed || images.length > 0}
    >
      <pre className="output">
        <Highlighted code={JSON.stringify(item.arguments ?? {}, null, 2)} language="json" />
      </pre>
      <Output text={text} />
      {images.map((url, index) => (
        <SafeImage key={index} url={url} alt={`Image from ${item.tool}`} />
      ))}
    </ActionRow>
  );
}

export function ToolCell({ item, cwd }: { item: ThreadItem; cwd: string }): ReactNode {
  switch (item.type) {
    case "mcpToolCall":
    case "dynamicToolCall":
      return <CallCell item={item} />;
    case "reasoning": {
      const text = (item.summary.length > 0 ? item.summary : item.content).join("\n\n");
      const heading = /^\*\*(.+?)\*\*/.exec(text)?.[1];
      return (
        <ActionRow icon={Lightbulb} verb="Thought" object={oneLine(heading ?? text)}>
          <Markdown text={text} />
        </ActionRow>
      );
    }
    case "collabAgentToolCall": {
      const [verb, detail] = agentCallText(item);
      return (
        <ActionRow icon={Bot} verb={verb} object={oneLine(detail)} isRunning={item.status === "inProgress"}>
          {detail && <Markdown text={detail} />}
        </ActionRow>
      );
    }
    case "imageView":
      return (
        <ActionRow icon={Eye} verb="Looked at" object={<code>{shortPath(item.path, cwd)}</code>} startsOpen>
          <FileImage path={item.path} />
        </ActionRow>
      );
    case "webSearch":
      return <ActionRow icon={Globe} verb="Searched the web for" object={item.query} />;
    case "enteredReviewMode":
      return <ActionRow icon={ScanSearch} verb="Reviewing" object={item.review} />;
    case "contextCompaction":
      return <ActionRow icon={Shrink} verb="Compacted the conversation" />;
    default:
      return null;
  }
}
