import type { LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

interface CardProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

/** Takes the focus from an idle page, but on itself and not on a button, so a stray Enter answers nothing. */
export function QuestionCard({ icon: Icon, title, children }: CardProps): ReactNode {
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) card.current?.focus();
  }, []);
  return (
    <section ref={card} className="question" aria-label={title} tabIndex={-1}>
      <h2 aria-live="polite">
        <Icon /> {title}
      </h2>
      {children}
    </section>
  );
}
