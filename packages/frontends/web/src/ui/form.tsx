import { errorMessage, UserError } from "@codex/protocol";
import {
  type ComponentProps,
  type ReactNode,
  type RefObject,
  useEffect,
  useEffectEvent,
  useId,
  useRef,
  useState,
} from "react";
import { refreshAll } from "../connection/use-query.ts";
import { Notice } from "./states.tsx";

const ESCAPE_QUESTION = "This is not saved. Press Esc again to discard it.";

/** The lines that are not blank, trimmed. */
export function filledLines(text: string): string[] {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean);
}

/** What a form holds, by the names of its fields. */
export class FormValues {
  readonly #data: FormData;

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form);
  }

  all(name: string): string[] {
    return this.#data.getAll(name).filter((value) => typeof value === "string");
  }

  text(name: string): string {
    return this.all(name)[0]?.trim() ?? "";
  }

  lines(name: string): string[] {
    return filledLines(this.text(name));
  }

  has(name: string): boolean {
    return this.#data.has(name);
  }
}

export interface FormProps {
  /** The button's text. */
  submit: string;
  onSubmit: (values: FormValues) => Promise<unknown>;
  /** What is typed is stored elsewhere, so a reload does not lose it. */
  isKept?: boolean;
  /** More buttons. */
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A form may hold a key, so it is not stored. The browser asks before it throws one away. */
function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return undefined;
    const ask = (event: BeforeUnloadEvent): void => event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [isNeeded]);
}

/** Esc closes a dialog. With a longer text typed into it, the first Esc only asks. */
function useEscapeWarning(form: RefObject<HTMLFormElement | null>, isNeeded: boolean, ask: () => void): void {
  const onEscape = useEffectEvent((event: KeyboardEvent) => {
    const texts = [...(form.current?.querySelectorAll("textarea") ?? [])];
    if (event.key !== "Escape" || !isNeeded || texts.every((each) => each.value === each.defaultValue)) return;
    event.preventDefault();
    ask();
  });
  useEffect(() => {
    const dialog = form.current?.closest("dialog");
    dialog?.addEventListener("keydown", onEscape);
    return () => dialog?.removeEventListener("keydown", onEscape);
  }, [form]);
}

/** Goes to the first field that cannot be sent, and throws a `UserError` that says why. */
function checkFields(form: HTMLFormElement): void {
  for (const field of form.querySelectorAll<HTMLInputElement>("input, textarea, select")) {
    const isBlank = field.required && field.value.trim() === "";
    if (!isBlank && field.checkValidity()) continue;
    field.focus();
    const label = `"${field.labels?.[0]?.textContent.trim() ?? field.name}"`;
    if (isBlank) throw new UserError(`${label} must not be empty.`);
    throw new UserError(field.title ? `${label} ${field.title}.` : `${label}: ${field.validationMessage}`);
  }
}

/** A failure is shown in the form, which keeps what was typed. */
export function Form({ submit, onSubmit, isKept = false, actions, className = "", children }: FormProps): ReactNode {
  const [error, setError] = useState<string | null>(null);
  const [isBusy, setIsBusy] = useState(false);
  const [isEdited, setIsEdited] = useState(false);
  const element = useRef<HTMLFormElement>(null);
  useLeaveWarning(isEdited && !isKept);
  useEscapeWarning(element, error !== ESCAPE_QUESTION, () => setError(ESCAPE_QUESTION));

  const send = async (form: HTMLFormElement): Promise<void> => {
    setIsBusy(true);
    setError(null);
    try {
      checkFields(form);
      await onSubmit(new FormValues(form));
      setIsEdited(false);
    } catch (thrown) {
      setError(errorMessage(thrown));
    }
    setIsBusy(false);
    refreshAll();
  };

  return (
    <form
      ref={element}
      className={`form ${className}`}
      noValidate
      // A button such as Discard settles what the error was about.
      onClick={({ target }) => target instanceof HTMLButtonElement && target.type === "button" && setError(null)}
      onChange={() => {
        setIsEdited(true);
        if (error === ESCAPE_QUESTION) setError(null);
      }}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isBusy) void send(event.currentTarget);
      }}
    >
      {children}
      {error !== null && <Notice level="error">{error}</Notice>}
      <div className="form-actions">
        {actions}
        <button className="button primary" aria-disabled={isBusy}>
          {submit}
        </button>
      </div>
    </form>
  );
}

interface Labelled {
  label: string;
  hint?: string;
  /** Shown last, such as the value that is in effect. */
  note?: ReactNode;
}

function Frame({ label, hint, note, children }: Labelled & { children: (ids: object) => ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
      {note}
    </div>
  );
}

/** With a `pattern`, `title` says what it asks for, as in "must be a number". */
export function Field({ label, hint, note, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Frame {...{ label, hint, note }}>
      {(ids) => <input autoComplete="off" spellCheck={false} {...ids} {...rest} />}
    </Frame>
  );
}

export function TextField({ label, hint, note, ...rest }: Labelled & ComponentProps<"textarea">): ReactNode {
  return <Frame {...{ label, hint, note }}>{(ids) => <textarea rows={3} {...ids} {...rest} />}</Frame>;
}

export type Option = [value: string, text: string];

/** A `current` value that is not among `options` is added, so that saving a form never changes it unasked. */
export function Options({ options, current }: { options: Option[]; current?: unknown }): ReactNode {
  const isMissing = typeof current === "string" && !options.some(([value]) => value === current);
  const all: Option[] = isMissing ? [[current, current], ...options] : options;
  return all.map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
}

type SelectFieldProps = Labelled & ComponentProps<"select"> & { options: Option[] };

export function SelectField({ label, hint, note, options, ...rest }: SelectFieldProps): ReactNode {
  return (
    <Frame {...{ label, hint, note }}>
      {(ids) => (
        <select {...ids} {...rest}>
          <Options options={options} current={rest.value ?? rest.defaultValue} />
        </select>
      )}
    </Frame>
  );
}

/** A checkbox or a radio button. */
export function Tick({ label, hint, note, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  const tick = (
    <label className="tick">
      <input type="checkbox" {...rest} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
  return note ? (
    <div>
      {tick}
      {note}
    </div>
  ) : (
    tick
  );
}
