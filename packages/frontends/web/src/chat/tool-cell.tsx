// The cells of all that is neither a message, a command nor an edit.
import { callOutput, hasFailed, itemTitle } from "@codex/ui-model";
import { isRecord, type ItemOf, type ThreadItem } from "@codex/protocol";
import { Bot, Eye, Globe, Lightbulb, Plug, ScanSearch, Shrink, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Highlighted, Output } from "../text/code.tsx";
import { oneLine, shortPath } from "../text/format.ts";
import { FileImage, SafeImage } from "../text/image.tsx";
import { Markdown } from "../text/markdown.tsx";
import { ActionRow } from "./action-row.tsx";

type Call = ItemOf<"mcpToolCall" | "dynamicToolCall">;

const ICONS = { webSearch: Globe, enteredReviewMode: ScanSearch, contextCompaction: Shrink };

function imagesOf(item: Call): string[] {
  if (item.type === "dynamicToolCall")
    return (item.contentItems ?? []).flatMap((part) => (part.type === "inputImage" ? part.imageUrl : []));
  const blocks = (item.result?.content ?? []).filter(isRecord).filter(({ type }) => type === "image");
  return blocks.map(({ mimeType, data }) => `data:${String(mimeType)};base64,${String(data)}`);
}

function CallCell({ item, isHeld }: { item: Call; isHeld: boolean }): ReactNode {
  const { verb, object } = itemTitle(item);
  const images = imagesOf(item);
  const failed = hasFailed(item);
  const isOpen = item.status === "inProgress";
  return (
    <ActionRow
      icon={item.type === "mcpToolCall" ? Plug : Wrench}
      verb={isOpen && isHeld ? "Waits for you:" : verb}
      object={<code>{oneLine(object)}</code>}
      notes={failed && <span className="bad">failed</span>}
      isRunning={isOpen && !isHeld}
      startsOpen={failed || images.length > 0}
    >
      <pre className="output">
        <Highlighted code={JSON.stringify(item.arguments ?? {}, null, 2)} language="json" />
      </pre>
      <Output text={callOutput(item)} />
      {images.map((url, index) => (
        <SafeImage key={index} url={url} alt={`Image from ${item.tool}`} />
      ))}
    </ActionRow>
  );
}

export function ToolCell({ item, cwd, isHeld }: { item: ThreadItem; cwd: string; isHeld: boolean }): ReactNode {
  switch (item.type) {
    case "mcpToolCall":
    case "dynamicToolCall":
      return <CallCell item={item} isHeld={isHeld} />;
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
      const { verb, object: detail } = itemTitle(item);
      return (
        <ActionRow icon={Bot} verb={verb} object={oneLine(detail)} isRunning={item.status === "inProgress"}>
          {detail && <Markdown text={detail} />}
        </ActionRow>
      );
    }
    case "imageView": {
      const { verb, object } = itemTitle(item, (path) => shortPath(path, cwd));
      return (
        <ActionRow icon={Eye} verb={verb} object={<code>{object}</code>} startsOpen>
          <FileImage path={item.path} />
        </ActionRow>
      );
    }
    case "webSearch":
    case "enteredReviewMode":
    case "contextCompaction":
      return <ActionRow icon={ICONS[item.type]} {...itemTitle(item)} />;
    default:
      return null;
  }
}
