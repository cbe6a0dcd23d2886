import { errorMessage } from "@codex/protocol";
import { Store } from "./store.ts";

export type Level = "info" | "warning" | "error";

export interface Toast {
  level: Level;
  message: string;
}

const INFO_MS = 4000;
const MAX_TOASTS = 4;

export const toasts = new Store<Toast[]>([]);

export function dismiss(toast: Toast): void {
  toasts.update((all) => all.filter((each) => each !== toast));
}

/** Warnings and errors stay until they are dismissed. */
export function notify(level: Level, message: string): void {
  const toast = { level, message };
  toasts.update((all) => [...all.filter((each) => each.message !== message), toast].slice(-MAX_TOASTS));
  if (level === "info") setTimeout(() => dismiss(toast), INFO_MS);
}

/** Starts work that nothing waits for. If it fails, the user is told. */
export function attempt(work: () => unknown): void {
  void (async () => work())().catch((error: unknown) => notify("error", errorMessage(error)));
}
