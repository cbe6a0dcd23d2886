import { count } from "@codex/ui-model";
import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { common, createLowlight } from "lowlight";
import { memo, type ReactNode, useState } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import stripAnsi from "strip-ansi";
import { CopyButton } from "../ui/buttons.tsx";

const MAX_HIGHLIGHTED = 20_000;
const HEAD_LINES = 4;
const TAIL_LINES = 8;

const lowlight = createLowlight(common);

/** `language` is a name or a file's extension. The result is elements, never HTML. */
export const Highlighted = memo(function Highlighted(props: { code: string; language: string }): ReactNode {
  const { code, language } = props;
  if (code.length > MAX_HIGHLIGHTED || !lowlight.registered(language)) return code;
  return toJsxRuntime(lowlight.highlight(language, code), { Fragment, jsx, jsxs }) as ReactNode;
});

export function CodeBlock({ code, language }: { code: string; language: string }): ReactNode {
  return (
    <div className="code-block">
      <div className="code-head">
        <span>{language}</span>
        <CopyButton text={code} label="Copy the code" />
      </div>
      <pre tabIndex={0}>
        <Highlighted code={code} language={language} />
      </pre>
    </div>
  );
}

/** What a program printed, with the middle folded away if it is long. */
export function Output({ text }: { text: string }): ReactNode {
  const [isWhole, setIsWhole] = useState(false);
  // A progress bar redraws its line after a carriage return. Only its last state is worth showing.
  const lines = stripAnsi(text)
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\r").findLast(Boolean) ?? "");
  const folded = isWhole ? 0 : lines.length - HEAD_LINES - TAIL_LINES;
  if (text.trim() === "") return null;
  if (folded < 2) return <pre className="output">{lines.join("\n")}</pre>;
  return (
    <pre className="output">
      {lines.slice(0, HEAD_LINES).join("\n")}
      <button className="unfold" onClick={() => setIsWhole(true)}>
        Show {count(folded, "more line")}
      </button>
      {lines.slice(-TAIL_LINES).join("\n")}
    </pre>
  );
}
