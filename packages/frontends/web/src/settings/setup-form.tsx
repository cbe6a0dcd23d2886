// A form about a provider, whose entries the server tries before they are saved.
import { type ProviderSetup, UserError } from "@codex/protocol";
import { checkedSetup, replacementQuestion } from "@codex/ui-model";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { currentClient, request } from "../connection/connection.ts";
import { notify } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { showDialog } from "../ui/dialog.tsx";
import { Field, Form, type FormValues, Tick } from "../ui/form.tsx";

interface SetupFormSpec {
  title: string;
  submit: string;
  fields: ReactNode;
  /** All but the key and the model, which every such form asks for. */
  setupOf: (values: FormValues) => ProviderSetup;
  needsKey?: boolean;
}

export function AddressField(props: ComponentProps<"input">): ReactNode {
  const rule = { pattern: "\\s*[hH][tT][tT][pP][sS]?://.+", title: "must begin with http:// or https://" };
  return <Field label="Address" name="address" {...rule} {...props} />;
}

function SetupForm({ submit, fields, setupOf, needsKey, close }: SetupFormSpec & { close: () => void }): ReactNode {
  const listId = useId();
  const [models, setModels] = useState<string[]>([]);
  const [mayInsist, setMayInsist] = useState(false);
  const [replaces, setReplaces] = useState(false);

  const send = async (values: FormValues): Promise<void> => {
    const setup = { ...setupOf(values), key: values.text("key"), model: values.text("model") };
    const found = await request("modelProvider/setup/check", setup);
    const { fault } = found;
    setModels(found.models);
    setMayInsist(fault?.canBeSaved ?? false);
    if (fault && !(fault.canBeSaved && values.has("insist"))) throw new UserError(fault.message);
    const question = found.storesKey ? await replacementQuestion(currentClient(), setup) : null;
    setReplaces(question !== null);
    if (question && !values.has("replace")) throw new UserError(question);
    const { warning } = await request("modelProvider/setup/save", checkedSetup(setup, found));
    if (warning) notify("warning", warning);
    else notify("info", fault ? "Saved." : "It works, and is saved.");
    close();
  };

  return (
    <Form submit={submit} onSubmit={send} actions={<Button label="Cancel" onClick={close} />}>
      {fields}
      <Field
        label="API key"
        name="key"
        type="password"
        hint={`Or $NAME, for the key in that variable of the server.${needsKey ? "" : " Leave it empty if none is needed."}`}
        required={needsKey}
      />
      <Field label="Model" name="model" list={listId} hint="It is sent one short request. Empty means the usual one." />
      <datalist id={listId}>
        {models.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      {mayInsist && <Tick label="Save it anyway" name="insist" />}
      {replaces && <Tick label="Replace the stored login" name="replace" />}
    </Form>
  );
}

export function showSetupForm(spec: SetupFormSpec): void {
  showDialog({ title: spec.title, content: (close) => <SetupForm {...spec} close={close} /> });
}
