// A list that is steered from a text field, which keeps the focus.
import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";

export interface Choice {
  label: string;
  detail?: string;
  icon?: LucideIcon;
  /** With Tab, the user asks only to have a word completed. */
  pick: (isByTab: boolean) => void;
}

interface ChoiceList {
  list: ReactNode;
  /** For the text field. */
  aria: { "aria-controls"?: string; "aria-activedescendant"?: string };
  /** True if the key was the list's. */
  handleKey: (event: KeyboardEvent) => boolean;
}

/** The first choice is marked again whenever `query` changes. */
export function useChoiceList(label: string, choices: Choice[], query: string): ChoiceList {
  const id = useId();
  const [moved, setMoved] = useState({ query, index: 0 });
  const marked = moved.query === query ? Math.min(moved.index, choices.length - 1) : 0;
  const markedId = `${id}-${marked}`;
  useEffect(() => {
    document.getElementById(markedId)?.scrollIntoView({ block: "nearest" });
  }, [markedId]);

  const handleKey = (event: KeyboardEvent): boolean => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const picks = (event.key === "Enter" || event.key === "Tab") && !event.shiftKey;
    if (choices.length === 0 || event.nativeEvent.isComposing || (!step && !picks)) return false;
    event.preventDefault();
    if (step) setMoved({ query, index: (marked + step + choices.length) % choices.length });
    else choices[marked]?.pick(event.key === "Tab");
    return true;
  };

  if (choices.length === 0) return { list: null, aria: {}, handleKey };
  const list = (
    <ul id={id} className="choices" role="listbox" aria-label={label} tabIndex={0}>
      {choices.map(({ label: text, detail, icon: Icon, pick }, index) => (
        <li
          key={index}
          id={`${id}-${index}`}
          role="option"
          aria-selected={index === marked}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => pick(false)}
        >
          {Icon && <Icon />}
          <span>{text}</span>
          {detail && <small>{detail}</small>}
        </li>
      ))}
    </ul>
  );
  return { list, aria: { "aria-controls": id, "aria-activedescendant": markedId }, handleKey };
}
