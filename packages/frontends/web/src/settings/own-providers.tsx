import { UserError } from "@codex/protocol";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { saveConfig, textAt } from "../connection/config.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, type Option, SelectField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";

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
      const given = values.text("id");
      if (id === "" && Object.hasOwn(tables, given))
        throw new UserError(`There is a provider ${given} already. Edit it, or choose another name.`);
      const key = `model_providers.${JSON.stringify(given)}`;
      return saveConfig({
        [`${key}.base_url`]: values.text("url"),
        [`${key}.wire_api`]: values.text("wire"),
        [`${key}.env_key`]: values.text("variable"),
      });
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
            <IconButton icon={Pencil} label={`Edit ${id}`} onClick={() => askForProvider(tables, id)} />
          </Entry>
        ))}
      </List>
    </Section>
  );
}
