import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { attempt } from "../state/toasts.ts";

const COPIED_MS = 1500;

interface ButtonProps extends ComponentProps<"button"> {
  label: string;
  /** If it fails, the user is told. Until a promise that it returns has settled, the button takes no other press. */
  onClick: () => unknown;
}

function usePress(work: () => unknown): Pick<ComponentProps<"button">, "onClick" | "aria-disabled"> {
  const [isBusy, setIsBusy] = useState(false);
  const press = async (): Promise<void> => {
    const result = work();
    if (!(result instanceof Promise)) return;
    setIsBusy(true);
    await result.finally(() => setIsBusy(false));
  };
  // `disabled` would take the focus away.
  return isBusy ? { "aria-disabled": true } : { onClick: () => attempt(press) };
}

/** `className` may be `primary` or `quiet`. */
export function Button({ label, className = "", onClick, ...rest }: ButtonProps): ReactNode {
  const press = usePress(onClick);
  return (
    <button type="button" className={`button ${className}`} {...press} {...rest}>
      {label}
    </button>
  );
}

type IconButtonProps = ButtonProps & { icon: LucideIcon };

export function IconButton({ icon: Icon, label, className = "", onClick, ...rest }: IconButtonProps): ReactNode {
  const props = { "aria-label": label, title: label, ...usePress(onClick), ...rest };
  return (
    <button type="button" className={`icon-button ${className}`} {...props}>
      <Icon />
    </button>
  );
}

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [isCopied, setIsCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setIsCopied(true);
    setTimeout(() => setIsCopied(false), COPIED_MS);
  };
  return <IconButton icon={isCopied ? Check : Copy} label={isCopied ? "Copied" : label} onClick={copy} />;
}

interface SwitchProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      className="switch"
      role="switch"
      aria-label={label}
      aria-checked={isOn}
      onClick={() => onChange(!isOn)}
    />
  );
}

interface SegmentsProps<Value extends string> {
  label: string;
  /** The text of each value. */
  options: Record<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Segments<Value extends string>({ label, options, value, onChange }: SegmentsProps<Value>): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {(Object.keys(options) as Value[]).map((each) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {options[each]}
        </button>
      ))}
    </div>
  );
}
