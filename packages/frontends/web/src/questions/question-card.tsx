import type { LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { SETTLE_MS } from "../ui/stray-input.ts";

interface CardProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

/** Goes to the open question, and to none of its answers. False if there is none. */
export function focusQuestion(): boolean {
  const card = document.querySelector<HTMLElement>(".chat .question");
  card?.focus();
  return card !== null;
}

/**
 * Takes the focus from an idle page, but on itself and not on a button, so a stray Enter answers nothing. It comes
 * unannounced, so for a moment it takes no answer at all.
 */
export function QuestionCard({ icon: Icon, title, children }: CardProps): ReactNode {
  const card = useRef<HTMLElement>(null);
  const [isNew, setIsNew] = useState(true);
  useEffect(() => {
    if (document.activeElement === document.body) card.current?.focus();
    const timer = setTimeout(() => setIsNew(false), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <section ref={card} className="question" aria-label={title} tabIndex={-1}>
      <h2 aria-live="polite">
        <Icon /> {title}
      </h2>
      <fieldset role="none" disabled={isNew}>
        {children}
      </fieldset>
    </section>
  );
}
