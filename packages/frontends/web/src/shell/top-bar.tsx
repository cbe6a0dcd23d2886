import { Menu } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Store } from "../state/store.ts";
import { IconButton } from "../ui/buttons.tsx";

/** On a narrow screen the sidebar is a drawer. */
export const isDrawerOpen = new Store(false);

interface TopBarProps {
  title: string;
  detail?: ReactNode;
  /** Marks the browser's tab. */
  needsUser?: boolean;
  children?: ReactNode;
}

export function TopBar({ title, detail, needsUser = false, children }: TopBarProps): ReactNode {
  useEffect(() => {
    document.title = `${needsUser ? "● " : ""}${title} · codex`;
  }, [title, needsUser]);
  return (
    <header className="top-bar">
      <IconButton className="drawer-button" icon={Menu} label="Threads" onClick={() => isDrawerOpen.set(true)} />
      <h1>{title}</h1>
      <div className="top-bar-detail">{detail}</div>
      {children}
    </header>
  );
}
