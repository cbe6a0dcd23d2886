import { ProviderSetup, UserError } from "@codex/protocol";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { saveConfig, textAt } from "../connection/config.ts";
import { change } from "../connection/use-query.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { Field, type Option, SelectField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { showSetupForm } from "./setup-form.tsx";

/** The `model_providers` of the user's config, by id. */
type Tables = Record<string, unknown>;

const WIRES: Option[] = [
  ["chat", "Chat Completions"],
  ["responses", "Responses"],
  ["anthropic", "Anthropic Messages"],
  ["ollama", "Ollama"],
];

function askForProvider(tables: Tables, id = ""): void {
  const table = tables[id];
  showSetupForm({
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
          placeholder="http://localhost:8080/v1"
          defaultValue={textAt(table, "base_url")}
          required={!id}
        />
        <SelectField
          label="Format"
          name="wire"
          options={id && !textAt(table, "wire_api") ? [["", "The usual one"], ...WIRES] : WIRES}
          defaultValue={id ? textAt(table, "wire_api") : "chat"}
        />
      </>
    ),
    setupOf(values) {
      const provider = values.text("id");
      if (id === "" && Object.hasOwn(tables, provider))
        throw new UserError(`There is a provider ${provider} already. Edit it, or choose another name.`);
      return ProviderSetup().parse({ provider, address: values.text("url"), wire: values.text("wire") || null });
    },
  });
}

export function OwnProviders({ tables }: { tables: Tables }): ReactNode {
  const add = <Button label="Add a provider" onClick={() => askForProvider(tables)} />;
  return (
    <Section title="Your providers" text="Servers beside the built-in ones." actions={add}>
      <List nothing="There are none.">
        {Object.entries(tables).map(([id, table]) => (
          <Entry key={id} title={id} code={textAt(table, "base_url")}>
            {textAt(table, "env_key") && (
              <Button
                label="Stop using its variable"
                onClick={() => change(() => saveConfig({ [`model_providers.${JSON.stringify(id)}.env_key`]: null }))}
              />
            )}
            <IconButton icon={Pencil} label={`Edit ${id}`} onClick={() => askForProvider(tables, id)} />
          </Entry>
        ))}
      </List>
    </Section>
  );
}
