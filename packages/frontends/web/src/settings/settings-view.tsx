import { Folder } from "lucide-react";
import type { ReactNode } from "react";
import { hrefOf, SETTINGS, type SettingsPage } from "../shell/route.ts";
import { TopBar } from "../shell/top-bar.tsx";
import { baseName } from "../text/format.ts";
import { Boundary } from "../ui/boundary.tsx";
import { SETTINGS_PAGES } from "./pages.ts";

export function SettingsView({ page, cwd }: { page: SettingsPage; cwd: string }): ReactNode {
  const { Content } = SETTINGS_PAGES[page];
  const project = (
    <span className="fact essential" title={cwd}>
      <Folder /> {baseName(cwd)}
    </span>
  );
  return (
    <>
      <TopBar title="Settings" detail={project} />
      <div className="settings">
        <nav aria-label="Settings">
          {SETTINGS.map((name) => {
            const { title, icon: Icon } = SETTINGS_PAGES[name];
            return (
              <a
                key={name}
                className="nav-link"
                href={hrefOf({ view: "settings", page: name, cwd })}
                aria-current={name === page && "page"}
              >
                <Icon /> {title}
              </a>
            );
          })}
        </nav>
        <div key={`${page} ${cwd}`} className="settings-page">
          <Boundary>
            <Content cwd={cwd} />
          </Boundary>
        </div>
      </div>
    </>
  );
}
