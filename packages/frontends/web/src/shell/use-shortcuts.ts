import { useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";
import { showPalette } from "../commands/palette.tsx";
import { COMPOSER_ID, draftText, focusComposer } from "../composer/draft.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { currentRoute, navigate, PANES } from "./route.ts";

/** A pane that has the whole width hides the composer, and then gives way to the chat. */
function showComposer(): void {
  focusComposer();
  const route = currentRoute.get();
  if (route.view !== "thread" || document.activeElement?.id === COMPOSER_ID) return;
  flushSync(() => navigate({ ...route, pane: null }));
  focusComposer();
}

/** The focus is on nothing once its button has gone, and while a thread opens. What is typed then is for the composer. */
function typeIntoComposer({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent, openingId: string | null): void {
  const hasNoTarget = target instanceof Element && target.matches("body, .question");
  if (!hasNoTarget || key.length > 1 || ctrlKey || metaKey || altKey) return;
  if (openingId !== null) draftText(openingId).update((text) => text + key);
  // A space scrolls.
  else if (key !== " ") focusComposer();
}

/** Keys are matched by their place on the keyboard, since Option changes their character on a Mac. */
function actionFor(event: KeyboardEvent, context: WorkContext): (() => void) | null {
  const { code, altKey, ctrlKey, metaKey, shiftKey } = event;
  if ((ctrlKey || metaKey) && !altKey && event.key === "k") return () => showPalette(context);
  if (!altKey || !shiftKey || ctrlKey || metaKey) return null;
  if (code === "KeyN") return () => navigate({ view: "new", cwd: context.cwd });
  if (code === "KeyM") return showComposer;
  const pane = [null, ...PANES].find((_, index) => code === `Digit${index + 1}`);
  const threadId = context.thread?.state.id;
  return pane === undefined || !threadId ? null : () => navigate({ view: "thread", threadId, pane });
}

/** `openingId` is the thread that is on its way to the screen, and has no composer yet. */
export function useShortcuts(context: WorkContext, openingId: string | null): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (document.querySelector("dialog[open]")) return;
    const action = actionFor(event, context);
    if (!action) return typeIntoComposer(event, openingId);
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
