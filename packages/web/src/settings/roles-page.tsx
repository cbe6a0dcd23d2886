import { Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { listAt, saveConfig, textAt, valueAt } from "../connection/config.ts";
import { useQuery } from "../connection/use-query.ts";
import { IconButton } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, Form, type FormValues, type Option, SelectField, TextField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Warnings } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { confirmRemoval } from "./confirm.tsx";
import { useOwnConfig } from "./use-own-config.ts";

const SANDBOXES: Option[] = [
  ["", "Unchanged"],
  ["read-only", "Read only"],
  ["workspace-write", "Workspace"],
];
const ADVISOR_MODES: Option[] = [
  ["", "None"],
  ["lightweight", "Risky ones"],
  ["full", "All"],
];

const keyOf = (name: string): string => `agents.${JSON.stringify(name)}`;

function saveRole(values: FormValues): Promise<void> {
  const key = keyOf(values.text("name"));
  const texts = ["description", "model", "sandbox", "prompt"].map(
    (field) => [`${key}.${field}`, values.text(field)] as const,
  );
  const lists = ["tools", "skills"].map((field) => {
    const names = values
      .text(field)
      .split(/[\s,]+/)
      .filter(Boolean);
    return [`${key}.${field}`, names.length > 0 ? names : null] as const;
  });
  return saveConfig(Object.fromEntries<unknown>([...texts, ...lists]));
}

/** `table` is the role's part of the user's config, which is laid over a built-in role or a file. */
function askForRole(name = "", table?: unknown): void {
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
    onSubmit: saveRole,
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
              const remove = (): void =>
                confirmRemoval(name, "What your config says about it is removed.", () =>
                  saveConfig({ [keyOf(name)]: null }),
                );
              return (
                <Entry key={name} title={name} badge={model && <Badge>{model}</Badge>} text={description} code={file}>
                  {table !== undefined && <IconButton icon={Trash2} label={`Remove ${name}`} onClick={remove} />}
                  <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => askForRole(name, table)} />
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
  const add = (
    <button className="button" onClick={() => askForRole()}>
      Add a role
    </button>
  );
  const saveAdvisor = (values: FormValues): Promise<void> =>
    saveConfig({ "advisor.mode": values.text("mode"), "advisor.model": values.text("model") });
  return (
    <Loaded query={useOwnConfig()}>
      {(config) => (
        <>
          <Section title="Roles" text="What sub-agents and the members of a team can be." actions={add}>
            <Roles cwd={cwd} config={config} />
          </Section>
          <Section title="Advisor" text="A second model that can warn of a call or reject it, and can allow nothing.">
            <Form className="card padded" submit="Save" onSubmit={saveAdvisor}>
              <div className="field-row">
                <SelectField
                  label="Calls that it reviews"
                  name="mode"
                  options={ADVISOR_MODES}
                  defaultValue={textAt(config, "advisor", "mode")}
                />
                <Field
                  label="Its model"
                  name="model"
                  placeholder="The thread's own"
                  defaultValue={textAt(config, "advisor", "model")}
                />
              </div>
            </Form>
          </Section>
        </>
      )}
    </Loaded>
  );
}
