import { isRecord } from "@codex/protocol";
import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { saveConfig, textAt } from "../connection/config.ts";
import { useQuery } from "../connection/use-query.ts";
import { IconButton } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, Form, type FormValues, type Option, SelectField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { Accounts } from "./accounts.tsx";
import { useOwnConfig } from "./use-own-config.ts";

const LOCAL: Option = ["oss", "A local model"];
const EFFORTS: Option[] = [
  ["", "The model's own"],
  ["low", "Low"],
  ["medium", "Medium"],
  ["high", "High"],
];
const WIRES: Option[] = [
  ["chat", "Chat Completions"],
  ["responses", "Responses"],
  ["anthropic", "Anthropic Messages"],
  ["ollama", "Ollama"],
];

function DefaultModel({ config, providers }: { config: unknown; providers: Option[] }): ReactNode {
  const [provider, setProvider] = useState(textAt(config, "model_provider"));
  // A provider is asked for its models only once the user wants to name one.
  const [isNaming, setIsNaming] = useState(false);
  const listed = useQuery("model/list", isNaming ? { modelProvider: provider || null, limit: 1000 } : null, {
    isCostly: true,
  });
  const save = (values: FormValues): Promise<void> =>
    saveConfig({
      model_provider: provider,
      model: values.text("model"),
      model_reasoning_effort: values.text("effort"),
    });
  return (
    <Form className="card padded" submit="Save" onSubmit={save}>
      <div className="field-row">
        <SelectField
          label="Provider"
          options={[["", "The first with a key"], ...providers, LOCAL]}
          value={provider}
          onChange={({ target }) => setProvider(target.value)}
        />
        <Field
          label="Model"
          name="model"
          list="models"
          placeholder="The provider's own"
          defaultValue={textAt(config, "model")}
          onFocus={() => setIsNaming(true)}
        />
        <SelectField
          label="Reasoning effort"
          name="effort"
          options={EFFORTS}
          defaultValue={textAt(config, "model_reasoning_effort")}
        />
      </div>
      <datalist id="models">
        {listed.data?.data.map(({ model }) => (
          <option key={model} value={model} />
        ))}
      </datalist>
    </Form>
  );
}

function askForProvider(id = "", table?: unknown): void {
  showForm({
    title: id ? `Edit ${id}` : "Add a provider",
    submit: "Save",
    fields: (
      <>
        <Field
          label="Name"
          name="id"
          defaultValue={id}
          readOnly={id !== ""}
          pattern={id ? undefined : "[\\w\\-]+"}
          hint="Letters, digits, _ and -."
          required
        />
        <Field
          label="Address"
          name="url"
          type="url"
          placeholder="http://localhost:8080/v1"
          defaultValue={textAt(table, "base_url")}
          required={!id}
        />
        <SelectField
          label="Format"
          name="wire"
          options={id ? [["", "The usual one"], ...WIRES] : WIRES}
          defaultValue={id ? textAt(table, "wire_api") : "chat"}
        />
        <Field
          label="Variable that holds its key"
          name="variable"
          defaultValue={textAt(table, "env_key")}
          hint="Leave it empty for a server that takes no key."
        />
      </>
    ),
    onSubmit(values) {
      const key = `model_providers.${JSON.stringify(values.text("id"))}`;
      return saveConfig({
        [`${key}.base_url`]: values.text("url"),
        [`${key}.wire_api`]: values.text("wire"),
        [`${key}.env_key`]: values.text("variable"),
      });
    },
  });
}

function OwnProviders({ tables }: { tables: [string, unknown][] }): ReactNode {
  const add = (
    <button className="button" onClick={() => askForProvider()}>
      Add a provider
    </button>
  );
  return (
    <Section title="Your providers" text="Servers beside the built-in ones." actions={add}>
      <List nothing="There are none.">
        {tables.map(([id, table]) => (
          <Entry key={id} title={id} code={textAt(table, "base_url")}>
            <IconButton icon={Pencil} label={`Edit ${id}`} onClick={() => askForProvider(id, table)} />
          </Entry>
        ))}
      </List>
    </Section>
  );
}

export function ModelsPage(): ReactNode {
  const accounts = useQuery("account/list", {});
  return (
    <Loaded query={useOwnConfig()}>
      {(config) => {
        const tables = Object.entries(isRecord(config.model_providers) ? config.model_providers : {});
        const names = new Map([
          ...tables.map(([id]): Option => [id, id]),
          ...(accounts.data?.providers ?? []).map(({ id, name }): Option => [id, name]),
        ]);
        return (
          <>
            <Section title="Default model" text="What new threads start with.">
              <DefaultModel config={config} providers={[...names]} />
            </Section>
            <Loaded query={accounts}>{(listing) => <Accounts {...listing} />}</Loaded>
            <OwnProviders tables={tables} />
          </>
        );
      }}
    </Loaded>
  );
}
