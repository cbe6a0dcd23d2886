import { ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Spinner } from "../ui/states.tsx";

interface DeedProps {
  icon: LucideIcon;
  verb: string;
  object?: ReactNode;
  /** At the end of the line. */
  notes?: ReactNode;
  isRunning?: boolean;
  /** Whether `children` show before the user has opened or closed them. */
  startsOpen?: boolean;
  children?: ReactNode;
}

/** One line for something that the agent did, which opens to show more. */
export function Deed({
  icon: Icon,
  verb,
  object,
  notes,
  isRunning,
  startsOpen = false,
  children,
}: DeedProps): ReactNode {
  const [chosen, setChosen] = useState<boolean | null>(null);
  const isOpen = chosen ?? startsOpen;
  const line = (
    <>
      {isRunning ? <Spinner label="Running" /> : <Icon />}
      <span className="deed-verb">{verb}</span>
      <span className="deed-object">{object}</span>
      {notes}
    </>
  );
  if (!children) return <div className="deed-line">{line}</div>;
  return (
    <>
      <button className="deed-line" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
        {line}
        <ChevronRight className="chevron" />
      </button>
      {isOpen && <div className="deed-body">{children}</div>}
    </>
  );
}
