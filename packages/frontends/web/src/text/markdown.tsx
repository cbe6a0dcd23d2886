import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components, type ExtraProps } from "react-markdown";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "./code.tsx";
import { SafeImage } from "./image.tsx";
import { Link } from "./link.tsx";

/** The parser can take seconds on text that is made to be hard, and the page would stand still. */
const MAX_PARSED = 60_000;
const PLUGINS = [remarkGfm];

function Fence({ node }: ExtraProps): ReactNode {
  const code = node?.children[0];
  if (code?.type !== "element") return null;
  const text = code.children.map((child) => (child.type === "text" ? child.value : "")).join("");
  const [name = ""] = [code.properties.className ?? []].flat();
  return <CodeBlock code={text.replace(/\n$/, "")} language={String(name).replace("language-", "")} />;
}

const COMPONENTS: Components = {
  a: ({ href, children }) => <Link href={href}>{children}</Link>,
  img: ({ src, alt }) => <SafeImage url={src} alt={alt || "Image"} />,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "To do"} />,
  pre: Fence,
  table: ({ children }) => (
    <div className="table-frame" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

/** `Link` and `SafeImage` check the addresses. */
const unchanged = (url: string): string => url;

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  if (text.length > MAX_PARSED) return <div className="typed">{text}</div>;
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS} urlTransform={unchanged}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
