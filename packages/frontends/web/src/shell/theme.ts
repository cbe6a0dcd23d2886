import * as z from "zod";
import { savedStore } from "../state/saved.ts";

const THEMES = ["system", "light", "dark"] as const;

export const theme = savedStore("theme", () => z.enum(THEMES), "system");

export function nextTheme(): void {
  theme.update((current) => THEMES[(THEMES.indexOf(current) + 1) % THEMES.length] ?? "system");
}

export function followTheme(): void {
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const isDark = theme.get() === "system" ? systemIsDark.matches : theme.get() === "dark";
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  };
  theme.subscribe(apply);
  systemIsDark.addEventListener("change", apply);
  apply();
}
