import { useEffect, useEffectEvent } from "react";
import { showPalette } from "../commands/palette.tsx";
import { focusComposer } from "../composer/draft.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { navigate, PANES } from "./route.ts";

/** Keys are matched by their place on the keyboard, since Option changes their character on a Mac. */
function actionFor(event: KeyboardEvent, context: WorkContext): (() => void) | null {
  const { code, altKey, ctrlKey, metaKey, shiftKey } = event;
  if ((ctrlKey || metaKey) && !altKey && event.key === "k") return () => showPalette(context);
  if (!altKey || !shiftKey || ctrlKey || metaKey) return null;
  if (code === "KeyN") return () => navigate({ view: "new", cwd: context.cwd });
  if (code === "KeyM") return focusComposer;
  const pane = [null, ...PANES].find((_, index) => code === `Digit${index + 1}`);
  const threadId = context.thread?.state.id;
  return pane === undefined || !threadId ? null : () => navigate({ view: "thread", threadId, pane });
}

export function useShortcuts(context: WorkContext): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = document.querySelector("dialog[open]") ? null : actionFor(event, context);
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
