// A click or a key does one thing. Whatever takes the place of its target must not get the rest of it.
// This is decided here for the whole page, before any handler sees the event.

/** How long a control that has just come into view takes no click. */
export const SETTLE_MS = 500;

const CONTROLS = "button, a[href], [role=option]";

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

function closest({ target }: Event, selector: string): Element | null {
  return target instanceof Element ? target.closest(selector) : null;
}

/** A control with `data-repeats` does no harm twice, and takes every click. */
function isSecondClick(event: MouseEvent): boolean {
  return event.detail > 1 && !closest(event, "[data-repeats]");
}

/** The browser counts two clicks as a double click only if the pointer kept still, which a hurried one does not. */
function shieldNewTargets(event: MouseEvent): void {
  const clicked = closest(event, CONTROLS);
  if (!clicked || event.detail === 0) return;
  const shielded = new Set<Element>();
  const observer = new MutationObserver(() => {
    const control = document.elementFromPoint(event.clientX, event.clientY)?.closest(CONTROLS);
    if (!control || control === clicked) return;
    control.toggleAttribute("data-shielded", true);
    shielded.add(control);
  });
  observer.observe(document.body, { childList: true, subtree: true });
  setTimeout(() => {
    observer.disconnect();
    for (const control of shielded) control.removeAttribute("data-shielded");
  }, SETTLE_MS);
}

/** Enter may repeat only where it makes a new line. */
function isHeldKey(event: KeyboardEvent): boolean {
  if (!event.repeat) return false;
  if (event.key === "Enter") return !closest(event, "textarea");
  return event.key === "Escape" || (event.key === " " && closest(event, "button") !== null);
}

export function ignoreStrayInput(): void {
  const first = { capture: true };
  addEventListener("click", (event) => (isSecondClick(event) ? drop(event) : shieldNewTargets(event)), first);
  // The second press would still move the focus: to a new button, which Enter would then press, or out of a new field.
  let beganOnControl = false;
  const onPress = (event: MouseEvent): void => {
    const isOnControl = closest(event, CONTROLS) !== null;
    if (!isSecondClick(event)) beganOnControl = isOnControl;
    else if (beganOnControl || isOnControl) drop(event);
  };
  addEventListener("mousedown", onPress, first);
  addEventListener("keydown", (event) => isHeldKey(event) && drop(event), first);
}
