import { withPageAdvice } from "@codex/protocol";
import type { ReactNode } from "react";

interface SectionProps {
  title: string;
  text?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, text, actions, children }: SectionProps): ReactNode {
  return (
    <section className="section" aria-label={title}>
      <div className="section-head">
        <div>
          <h2>{title}</h2>
          {text && <p>{text}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** `nothing` is shown in place of an empty list. */
export function List({ nothing, children }: { nothing: string; children: ReactNode[] }): ReactNode {
  return children.length === 0 ? <p className="card nothing">{nothing}</p> : <ul className="card list">{children}</ul>;
}

interface EntryProps {
  title: string;
  badge?: ReactNode;
  text?: string | null;
  /** A path or a command. */
  code?: string | null;
  /** Where it is set. */
  source?: string | null;
  /** Goes under the rest, at full width. */
  details?: ReactNode;
  children?: ReactNode;
}

export function Entry({ title, badge, text, code, source, details, children }: EntryProps): ReactNode {
  return (
    <li className="entry">
      <div className="entry-text">
        <div className="row">
          <strong>{title}</strong>
          {badge}
        </div>
        {text && <p>{withPageAdvice(text)}</p>}
        {code && <code>{code}</code>}
        {source && <small>From {source}</small>}
      </div>
      <div className="row">{children}</div>
      {details}
    </li>
  );
}
