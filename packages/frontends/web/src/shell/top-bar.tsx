import { statusLabelOf } from "@codex/ui-model";
import { Menu } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Store } from "../state/store.ts";
import { IconButton } from "../ui/buttons.tsx";
import { useThreads } from "./use-threads.ts";

const RECENT_THREADS = 30;

/** On a narrow screen the sidebar is a drawer. */
export const isDrawerOpen = new Store(false);

interface TopBarProps {
  title: string;
  detail?: ReactNode;
  /** Marks the browser's tab. */
  isWorking?: boolean;
  children?: ReactNode;
}

export function TopBar({ title, detail, isWorking = false, children }: TopBarProps): ReactNode {
  const recent = useThreads({ search: "", archived: false, limit: RECENT_THREADS }).data?.threads ?? [];
  // A row of tabs should show which one needs the user, whichever thread it has in view.
  const needsUser = recent.some(({ thread }) => statusLabelOf(thread.status) === "needs you");
  const statusLabel = (needsUser && "● Needs you") || (isWorking && "Working");
  useEffect(() => {
    document.title = [statusLabel, title, "codex"].filter(Boolean).join(" · ");
  }, [title, statusLabel]);
  return (
    <header className="top-bar">
      <IconButton className="drawer-button" icon={Menu} label="Threads" onClick={() => isDrawerOpen.set(true)} />
      <h1>{title}</h1>
      <div className="top-bar-detail">{detail}</div>
      {children}
    </header>
  );
}
