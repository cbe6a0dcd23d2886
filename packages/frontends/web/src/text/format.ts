import { isAbsolutePath, pathParts, relativePath } from "@codex/ui-model";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function compact(amount: number): string {
  return COMPACT.format(amount);
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`;
}

export function baseName(path: string): string {
  return pathParts(path).at(-1) ?? "/";
}

/** Relative inside `cwd`, and whole outside it. */
export function shortPath(path: string, cwd: string): string {
  const inside = relativePath(cwd, path);
  return inside === "" || inside.startsWith("../") || !isAbsolutePath(path) ? path : inside;
}

export function oneLine(text: string, length = 120): string {
  const start = text.trim().slice(0, length * 4);
  const line = start.replaceAll(/\s+/g, " ");
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

export function languageOf(path: string): string {
  return path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
}
