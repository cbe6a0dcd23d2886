import { errorMessage } from "@codex/protocol";
import { Store } from "./store.ts";

export type Level = "info" | "warning" | "error";

export interface Toast {
  id: number;
  level: Level;
  message: string;
  undo?: () => unknown;
}

const INFO_MS = 4000;
const UNDO_MS = 20_000;
const MAX_TOASTS = 4;

export const toasts = new Store<Toast[]>([]);
let nextId = 0;

export function dismiss(toast: Toast): void {
  toasts.update((all) => all.filter((each) => each !== toast));
}

function show(toast: Toast): void {
  // Two things that can be undone may be told in the same words.
  const isRepeated = (each: Toast): boolean => each.message === toast.message && !each.undo;
  toasts.update((all) => [...all.filter((each) => !isRepeated(each)), toast].slice(-MAX_TOASTS));
}

/** Tells of something that was destroyed, with a button that brings it back. */
export function offerUndo(message: string, undo: () => unknown): void {
  const toast: Toast = { id: nextId++, level: "info", message, undo };
  show(toast);
  setTimeout(() => dismiss(toast), UNDO_MS);
}

/** Warnings and errors stay until they are dismissed. */
export function notify(level: Level, message: string): void {
  const toast = { id: nextId++, level, message };
  show(toast);
  if (level === "info") setTimeout(() => dismiss(toast), INFO_MS);
}

/** Starts work that nothing waits for. If it fails, the user is told. */
export function attempt(work: () => unknown): void {
  void (async () => work())().catch((error: unknown) => notify("error", errorMessage(error)));
}
