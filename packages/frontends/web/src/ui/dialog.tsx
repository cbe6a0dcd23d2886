import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Store, useStore } from "../state/store.ts";
import { Boundary } from "./boundary.tsx";
import { Button, IconButton } from "./buttons.tsx";
import { Form, type FormProps } from "./form.tsx";

interface DialogSpec {
  title: string;
  /** `bare` has no heading or padding. */
  kind?: "wide" | "bare";
  content: (close: () => void) => ReactNode;
  onClose?: () => void;
}

const openDialogs = new Store<(DialogSpec & { id: number })[]>([]);
let nextId = 0;

/** Returns a function that closes it. */
export function showDialog(spec: DialogSpec): () => void {
  const id = nextId++;
  openDialogs.update((all) => [...all, { ...spec, id }]);
  return () => remove(id);
}

function remove(id: number): void {
  const closing = openDialogs.get().find((each) => each.id === id);
  openDialogs.update((all) => all.filter((each) => each !== closing));
  closing?.onClose?.();
}

type FormSpec = Pick<DialogSpec, "title" | "kind"> &
  Pick<FormProps, "submit" | "onSubmit"> & { fields: ReactNode; onCancel?: () => void };

/** A dialog that closes once its form has been sent with success. */
export function showForm({ title, kind, submit, fields, onSubmit, onCancel }: FormSpec): void {
  let wasSent = false;
  const send: FormProps["onSubmit"] = async (values) => {
    await onSubmit(values);
    wasSent = true;
  };
  showDialog({
    title,
    kind,
    onClose: () => wasSent || onCancel?.(),
    content: (close) => (
      <Form
        submit={submit}
        onSubmit={(values) => send(values).then(close)}
        actions={<Button label="Cancel" onClick={close} />}
      >
        {fields}
      </Form>
    ),
  });
}

interface ConfirmSpec {
  title: string;
  /** What a yes destroys or grants. */
  text: string;
  /** The text of the button that says yes. */
  action: string;
  onConfirm: () => Promise<unknown>;
  onCancel?: () => void;
}

/** Asks before what cannot be taken back. The focus starts on Close, so a stray Enter says no. */
export function showConfirm({ title, text, action, onConfirm, onCancel }: ConfirmSpec): void {
  showForm({ title, submit: action, fields: <p>{text}</p>, onSubmit: onConfirm, onCancel });
}

function Dialog({ id, title, kind, content }: DialogSpec & { id: number }): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const close = (): void => remove(id);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input:not([readonly]), textarea")?.focus();
    // Closing it, rather than only removing it, gives the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      className={`dialog ${kind ?? ""}`}
      aria-label={title}
      onClose={close}
      onClick={({ target }) => kind === "bare" && target === element.current && close()}
    >
      {kind !== "bare" && (
        <div className="dialog-head">
          <h2>{title}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </div>
      )}
      <Boundary>{content(close)}</Boundary>
    </dialog>
  );
}

export function DialogHost(): ReactNode {
  return useStore(openDialogs).map((spec) => <Dialog key={spec.id} {...spec} />);
}
