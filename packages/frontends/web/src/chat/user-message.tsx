import { type ItemOf, textFileIn, type UserInput } from "@codex/protocol";
import { FileText, History } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CodeBlock } from "../text/code.tsx";
import { FileImage, SafeImage } from "../text/image.tsx";
import { IconButton } from "../ui/buttons.tsx";
import { showDialog } from "../ui/dialog.tsx";

const FOLD_ABOVE = 1200;

function TypedText({ text }: { text: string }): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  if (isWhole || text.length <= FOLD_ABOVE) return <p className="typed">{text}</p>;
  return (
    <p className="typed">
      {text.slice(0, FOLD_ABOVE / 2)}…{" "}
      <button className="text-button" onClick={() => setIsWhole(true)}>
        Show all
      </button>
    </p>
  );
}

function TextFile({ name, text }: { name: string; text: string }): ReactNode {
  const show = (): unknown =>
    showDialog({ title: name, kind: "wide", content: () => <CodeBlock code={text} language="text" /> });
  return (
    <button className="chip" onClick={show}>
      <FileText />
      <span>{name}</span>
    </button>
  );
}

function Part({ part }: { part: UserInput }): ReactNode {
  const file = textFileIn(part);
  if (file) return <TextFile {...file} />;
  if (part.type === "text") return <TypedText text={part.text} />;
  if (part.type === "image") return <SafeImage url={part.url} alt="Attached image" />;
  return part.type === "localImage" ? <FileImage path={part.path} /> : <code>{part.name}</code>;
}

export function UserMessage({
  item,
  onRewind,
}: {
  item: ItemOf<"userMessage">;
  onRewind: (() => void) | null;
}): ReactNode {
  return (
    <div className="user-message">
      {onRewind && <IconButton icon={History} label="Go back to before this message" onClick={onRewind} />}
      <div className="bubble">
        {item.content.map((part, index) => (
          <Part key={index} part={part} />
        ))}
      </div>
    </div>
  );
}
