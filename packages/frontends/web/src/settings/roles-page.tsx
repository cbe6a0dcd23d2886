import { UserError } from "@codex/protocol";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { listAt, saveConfig, textAt, valueAt } from "../connection/config.ts";
import { useQuery } from "../connection/use-query.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, type FormValues, type Option, SelectField, TextField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Warnings } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { Advisor } from "./advisor.tsx";
import { RemoveButton } from "./remove-button.tsx";
import { useOwnConfig } from "./use-own-config.ts";

const SANDBOXES: Option[] = [
  ["", "Unchanged"],
  ["read-only", "Read only"],
  ["workspace-write", "Workspace"],
];

const keyOf = (name: string): string => `agents.${JSON.stringify(name)}`;

function saveRole(name: string, values: FormValues, table: unknown): Promise<void> {
  const key = keyOf(name);
  const settings: Record<string, unknown> = {};
  for (const field of ["description", "model", "sandbox", "prompt"]) settings[`${key}.${field}`] = values.text(field);
  for (const field of ["tools", "skills"]) {
    const names = values.text(field).match(/[^\s,]+/g);
    // An empty field stands for an empty list too, and to remove that would give the role every tool.
    if (names !== null || listAt(table, field).length > 0) settings[`${key}.${field}`] = names;
  }
  return saveConfig(settings);
}

/** It edits the role's table in the user's `config`, which is laid over a built-in role or a file. */
function askForRole(config: unknown, name = ""): void {
  const table = valueAt(config, "agents", name);
  showForm({
    title: name ? `Edit ${name}` : "Add a role",
    submit: "Save",
    fields: (
      <>
        {name && <p className="muted">An empty field keeps what the role has built in or from its file.</p>}
        <Field label="Name" name="name" defaultValue={name} readOnly={name !== ""} required />
        <Field
          label="When to use it"
          name="description"
          defaultValue={textAt(table, "description")}
          required={name === ""}
        />
        <div className="field-row">
          <Field label="Model" name="model" defaultValue={textAt(table, "model")} />
          <SelectField label="Sandbox" name="sandbox" options={SANDBOXES} defaultValue={textAt(table, "sandbox")} />
        </div>
        <div className="field-row">
          <Field
            label="Only these tools"
            name="tools"
            placeholder="read_file, grep_files"
            defaultValue={listAt(table, "tools").join(", ")}
          />
          <Field label="Skills" name="skills" defaultValue={listAt(table, "skills").join(", ")} />
        </div>
        <TextField label="Instructions" name="prompt" defaultValue={textAt(table, "prompt")} />
      </>
    ),
    onSubmit(values) {
      const given = values.text("name");
      if (name === "" && valueAt(config, "agents", given) !== undefined)
        throw new UserError(`There is a role ${given} already. Edit it, or choose another name.`);
      return saveRole(given, values, table);
    },
  });
}

function Roles({ cwd, config }: { cwd: string; config: unknown }): ReactNode {
  return (
    <Loaded query={useQuery("agent/roles/list", { cwd })}>
      {({ data, warnings }) => (
        <>
          <Warnings messages={warnings} />
          <List nothing="There are no roles.">
            {data.map(({ name, description, model, file }) => {
              const table = valueAt(config, "agents", name);
              const remove = (): Promise<void> => saveConfig({ [keyOf(name)]: null });
              return (
                <Entry key={name} title={name} badge={model && <Badge>{model}</Badge>} text={description} code={file}>
                  {table !== undefined && (
                    <RemoveButton name={name} effect="What your config says about it is removed." remove={remove} />
                  )}
                  <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => askForRole(config, name)} />
                </Entry>
              );
            })}
          </List>
        </>
      )}
    </Loaded>
  );
}

export function RolesPage({ cwd }: { cwd: string }): ReactNode {
  return (
    <Loaded query={useOwnConfig()}>
      {(config) => {
        const add = <Button label="Add a role" onClick={() => askForRole(config)} />;
        return (
          <>
            <Section title="Roles" text="What sub-agents and the members of a team can be." actions={add}>
              <Roles cwd={cwd} config={config} />
            </Section>
            <Advisor config={config} />
          </>
        );
      }}
    </Loaded>
  );
}
