import { Archive, Command, Monitor, Moon, Search, Settings, SquarePen, Sun } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { showPalette } from "../commands/palette.tsx";
import { useStore } from "../state/store.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { IconButton } from "../ui/buttons.tsx";
import { hrefOf, type Route } from "./route.ts";
import { nextTheme, theme } from "./theme.ts";
import { ThreadList } from "./thread-list.tsx";
import { isDrawerOpen } from "./top-bar.tsx";

const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

export function Sidebar({ route, context }: { route: Route; context: WorkContext }): ReactNode {
  const [search, setSearch] = useState("");
  const [showsArchived, setShowsArchived] = useState(false);
  const isOpen = useStore(isDrawerOpen);
  const chosenTheme = useStore(theme);
  const firstLink = useRef<HTMLAnchorElement>(null);
  const close = (): void => isDrawerOpen.set(false);
  useEffect(() => {
    if (isOpen) firstLink.current?.focus();
  }, [isOpen]);

  return (
    <>
      {isOpen && <div className="scrim" onClick={close} />}
      <aside
        className="sidebar"
        aria-label="Sidebar"
        data-open={isOpen}
        onBlur={({ currentTarget, relatedTarget }) =>
          relatedTarget && !currentTarget.contains(relatedTarget) && close()
        }
        onKeyDown={({ key }) => key === "Escape" && close()}
        onClick={({ target }) => target instanceof Element && target.closest("a") && close()}
      >
        <div className="brand">
          <span className="brand-mark" />
          codex
          <IconButton icon={Command} label="Commands (Ctrl+K)" onClick={() => showPalette(context)} />
        </div>
        <a ref={firstLink} className="button new-thread" href={hrefOf({ view: "new", cwd: context.cwd })}>
          <SquarePen /> New thread
        </a>
        <label className="search">
          <Search />
          <input
            type="search"
            aria-label="Search threads"
            placeholder={showsArchived ? "Search the archive" : "Search threads"}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
        </label>
        <ThreadList
          search={search.trim()}
          archived={showsArchived}
          currentId={route.view === "thread" ? route.threadId : null}
        />
        <div className="sidebar-foot">
          <a
            className="nav-link"
            href={hrefOf({ view: "settings", page: "models", cwd: context.cwd })}
            aria-current={route.view === "settings" ? "page" : undefined}
          >
            <Settings /> Settings
          </a>
          <IconButton
            icon={Archive}
            label="Archived threads"
            aria-pressed={showsArchived}
            onClick={() => setShowsArchived(!showsArchived)}
          />
          <IconButton
            icon={THEME_ICONS[chosenTheme]}
            label={`Theme: ${chosenTheme}`}
            onClick={nextTheme}
            data-repeats
          />
        </div>
      </aside>
    </>
  );
}
