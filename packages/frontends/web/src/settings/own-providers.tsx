import { ProviderSetup, UserError } from "@codex/protocol";
import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { saveConfig, textAt } from "../connection/config.ts";
import { request } from "../connection/connection.ts";
import { change } from "../connection/use-query.ts";
import { notify } from "../state/toasts.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { Field, type Option, SelectField, Tick } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Notice } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { EffectNote } from "./effect-note.tsx";
import { RemoveButton } from "./remove-button.tsx";
import { AddressField, showSetupForm } from "./setup-form.tsx";

/** The `model_providers` of the user's config, by id. */
type Tables = Record<string, unknown>;

const WIRES: Option[] = [
  ["chat", "Chat Completions"],
  ["responses", "Responses"],
  ["anthropic", "Anthropic Messages"],
  ["gemini", "Gemini"],
  ["ollama", "Ollama"],
];

interface Props {
  tables: Tables;
  /** The ids of the built-in providers. */
  builtIn: string[];
  cwd: string;
}

function ProviderName({ id, builtIn }: { id: string; builtIn: string[] }): ReactNode {
  const [name, setName] = useState(id);
  return (
    <>
      <Field
        label="Name"
        name="id"
        value={name}
        onChange={({ target }) => setName(target.value)}
        readOnly={id !== ""}
        pattern={id ? undefined : "\\s*[\\w\\-]+\\s*"}
        title="takes only letters, digits, _ and -"
        required
      />
      {builtIn.includes(name.trim()) && (
        <>
          <Notice level="warning">
            {name.trim()} is built in. Its requests and its key will go to the address below, in all your projects.
          </Notice>
          <Tick label="Change the built-in provider" name="builtIn" title="must be ticked first" required />
        </>
      )}
    </>
  );
}

function askForProvider({ tables, builtIn }: Props, id = ""): void {
  const [address, wire] = [textAt(tables[id], "base_url"), textAt(tables[id], "wire_api")];
  showSetupForm({
    title: id ? `Edit ${id}` : "Add a provider",
    submit: "Save",
    fields: (
      <>
        <ProviderName id={id} builtIn={builtIn} />
        <AddressField placeholder="http://localhost:8080/v1" defaultValue={address} required={!id || address !== ""} />
        <SelectField
          label="Format"
          name="wire"
          options={wire ? WIRES : [["", "The usual one"], ...WIRES]}
          defaultValue={wire}
        />
      </>
    ),
    setupOf(values) {
      const provider = values.text("id");
      if (id === "" && Object.hasOwn(tables, provider))
        throw new UserError(`There is a provider ${provider} already. Edit it, or choose another name.`);
      // A field that was not edited is not saved, so that what was changed elsewhere meanwhile stays.
      const edited = (name: string, shown: string): string | null =>
        values.text(name) === shown ? null : values.text(name);
      return ProviderSetup().parse({ provider, address: edited("address", address), wire: edited("wire", wire) });
    },
  });
}

function ProviderEntry({ id, ...props }: Props & { id: string }): ReactNode {
  const table = props.tables[id];
  const isBuiltIn = props.builtIn.includes(id);
  const key = `model_providers.${JSON.stringify(id)}`;
  const effect = [
    isBuiltIn ? "It goes back to its built-in settings." : "It is taken out of your config.",
    textAt(table, "base_url") && "Its stored keys are deleted.",
    "If it is your default provider, it no longer is.",
  ];
  const remove = async (): Promise<void> => {
    const { warnings } = await request("modelProvider/remove", { provider: id });
    for (const warning of warnings) notify("warning", warning);
  };
  return (
    <Entry
      title={id}
      badge={isBuiltIn && <Badge>built in</Badge>}
      code={textAt(table, "base_url")}
      details={<EffectNote cwd={props.cwd} setting={`${key}.base_url`} onlyOverride />}
    >
      {textAt(table, "env_key") && (
        <Button
          label="Stop using its variable"
          onClick={() => change(() => saveConfig({ [`${key}.env_key`]: null }, props.cwd))}
        />
      )}
      <RemoveButton name={id} effect={effect.filter(Boolean).join(" ")} remove={remove} />
      <IconButton icon={Pencil} label={`Edit ${id}`} onClick={() => askForProvider(props, id)} />
    </Entry>
  );
}

export function OwnProviders(props: Props): ReactNode {
  const add = <Button label="Add a provider" onClick={() => askForProvider(props)} />;
  return (
    <Section title="Your providers" text="Servers beside the built-in ones." actions={add}>
      <List nothing="There are none.">
        {Object.keys(props.tables).map((id) => (
          <ProviderEntry key={id} id={id} {...props} />
        ))}
      </List>
    </Section>
  );
}
