import type { ReactNode } from "react";

const PROTOCOLS = ["http:", "https:", "mailto:"];

/** Null for an address that could run code, name a file, or hide its host behind a login. */
function checkedUrl(href: string | undefined): string | null {
  const url = href && URL.canParse(href) ? new URL(href) : null;
  return url && PROTOCOLS.includes(url.protocol) && url.username === "" && url.password === "" ? url.href : null;
}

/** For an address that a model or a server chose. One that fails the check stays text. */
export function Link({ href, children }: { href: string | undefined; children?: ReactNode }): ReactNode {
  const url = checkedUrl(href);
  if (url === null) return <span title={href}>{children}</span>;
  return (
    <a href={url} title={url} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
