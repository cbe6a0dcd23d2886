import { ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Spinner } from "../ui/states.tsx";

interface ActionRowProps {
  icon: LucideIcon;
  verb: string;
  object?: ReactNode;
  /** At the end of the line. */
  notes?: ReactNode;
  /** A button beside the line. */
  control?: ReactNode;
  isRunning?: boolean;
  /** Whether `children` show before the user has opened or closed them. */
  startsOpen?: boolean;
  children?: ReactNode;
}

/** One line for something that the agent did, which opens to show more. */
export function ActionRow({
  icon: Icon,
  verb,
  object,
  notes,
  control,
  isRunning,
  startsOpen = false,
  children,
}: ActionRowProps): ReactNode {
  const [chosen, setChosen] = useState<boolean | null>(null);
  const isOpen = chosen ?? startsOpen;
  const line = (
    <>
      {isRunning ? <Spinner label="Running" /> : <Icon />}
      <span className="action-verb">{verb}</span>
      <span className="action-object">{object}</span>
      {notes}
    </>
  );
  return (
    <>
      <div className="action-head">
        {children ? (
          <button className="action-line" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
            {line}
            <ChevronRight className="chevron" />
          </button>
        ) : (
          <div className="action-line">{line}</div>
        )}
        {control}
      </div>
      {isOpen && children && <div className="action-body">{children}</div>}
    </>
  );
}
