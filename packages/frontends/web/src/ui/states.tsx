// What stands in for content: while it loads, when there is none, and when it failed.
import { withPageAdvice } from "@codex/protocol";
import { CircleAlert, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Query } from "../connection/use-query.ts";
import type { Level } from "../state/toasts.ts";
import { Button } from "./buttons.tsx";

export const LEVEL_ICONS: Record<Level, LucideIcon> = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notice({ level, children }: { level: Level; children: ReactNode }): ReactNode {
  const Icon = LEVEL_ICONS[level];
  return (
    <div className="notice" data-level={level} role={level === "error" ? "alert" : undefined}>
      <Icon />
      <div>{typeof children === "string" ? withPageAdvice(children) : children}</div>
    </div>
  );
}

export function Warnings({ messages }: { messages: string[] }): ReactNode {
  return [...new Set(messages)].map((message) => (
    <Notice key={message} level="warning">
      {message}
    </Notice>
  ));
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <strong>{title}</strong>
      <p>{withPageAdvice(text)}</p>
      {children}
    </div>
  );
}

export function Spinner({ label }: { label: string }): ReactNode {
  return <LoaderCircle className="spinner" role="img" aria-label={label} />;
}

interface LoadedProps<Data> {
  query: Query<Data>;
  failure?: string;
  children: (data: Data) => ReactNode;
}

export function Loaded<Data>({ query, failure = "This could not be loaded", children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error === null)
    return (
      <div className="empty loading">
        <Spinner label="Loading" />
      </div>
    );
  return (
    <Empty icon={CircleAlert} title={failure} text={query.error}>
      <Button label="Try again" onClick={query.reload} />
    </Empty>
  );
}
