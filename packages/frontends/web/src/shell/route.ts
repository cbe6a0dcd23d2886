// The part of the address after `#` names what is shown, so a reload, a link and the back button all work.
import { Store } from "../state/store.ts";

export const PANES = ["changes", "team", "goals", "timeline", "memory", "usage"] as const;
export type Pane = (typeof PANES)[number];

export const SETTINGS = [
  "models",
  "permissions",
  "mcp",
  "skills",
  "plugins",
  "hooks",
  "roles",
  "instructions",
] as const;
export type SettingsPage = (typeof SETTINGS)[number];

export type Route =
  | { view: "new"; cwd: string | null }
  | { view: "thread"; threadId: string; pane: Pane | null; search?: string }
  | { view: "settings"; page: SettingsPage; cwd: string | null };

function parse(hash: string): Route {
  const [path = "", query] = hash.split("?");
  const [, view, name, pane] = path.split("/");
  const { cwd = null, search } = Object.fromEntries(new URLSearchParams(query));
  if (view === "thread" && name)
    return { view, threadId: name.toLowerCase(), pane: PANES.find((each) => each === pane) ?? null, search };
  if (view === "settings") return { view, page: SETTINGS.find((each) => each === name) ?? "models", cwd };
  return { view: "new", cwd };
}

export function hrefOf(route: Route): string {
  if (route.view === "thread") {
    const search = route.search ? `?${new URLSearchParams({ search: route.search })}` : "";
    return `#/thread/${route.threadId}${route.pane ? `/${route.pane}` : ""}${search}`;
  }
  const query = route.cwd ? `?cwd=${encodeURIComponent(route.cwd)}` : "";
  return route.view === "new" ? `#/${query}` : `#/settings/${route.page}${query}`;
}

export const currentRoute = new Store(parse(location.hash));
addEventListener("hashchange", () => currentRoute.set(parse(location.hash)));

export function navigate(route: Route): void {
  location.hash = hrefOf(route);
  // A key that came before `hashchange` would still go to the view that was left.
  currentRoute.set(parse(location.hash));
}
