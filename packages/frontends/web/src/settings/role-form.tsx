import type { Params, Result } from "@codex/protocol";
import type { ReactNode } from "react";
import { listAt, tellSaved, textAt } from "../connection/config.ts";
import { request } from "../connection/connection.ts";
import { showForm } from "../ui/dialog.tsx";
import { Field, type FormValues, type Option, SelectField, TextField } from "../ui/form.tsx";
import { Notice } from "../ui/states.tsx";
import { EffectNote } from "./effect-note.tsx";

export type Role = Result<"agent/roles/list">["data"][number];

export const ROLE_SAVED = "Saved. Open threads have it from their next turn.";

const SANDBOXES: Option[] = [
  ["", "Unchanged"],
  ["read-only", "Read only"],
  ["workspace-write", "Workspace"],
];
const TEXTS = ["description", "model", "sandbox", "prompt"];
const LISTS = ["tools", "skills"];

export const roleKey = (name: string): string => `agents.${JSON.stringify(name)}`;

function shownValue(table: unknown, field: string): string {
  return LISTS.includes(field) ? listAt(table, field).join(", ") : textAt(table, field);
}

/** A field that was not edited is not saved, so that what was changed elsewhere meanwhile stays. */
function changesIn(values: FormValues, table: unknown): Params<"agent/roles/write">["changes"] {
  const edited = [...TEXTS, ...LISTS].filter((field) => values.text(field) !== shownValue(table, field).trim());
  const valueOf = (field: string): string | string[] | null =>
    LISTS.includes(field) ? values.text(field).match(/[^\s,]+/g) : values.text(field) || null;
  return Object.fromEntries(edited.map((field) => [field, valueOf(field)]));
}

/** It edits the role's `table` in the user's config, which is laid over a built-in role or a file. */
export function askForRole(cwd: string, role?: Role, table?: unknown): void {
  const field = (name: string): { name: string; defaultValue: string; note: ReactNode } => ({
    name,
    defaultValue: shownValue(table, name),
    note: role && <EffectNote cwd={cwd} setting={`${roleKey(role.name)}.${name}`} onlyOverride />,
  });
  showForm({
    title: role ? `Edit ${role.name}` : "Add a role",
    submit: role?.isBuiltIn ? "Change the built-in role" : "Save",
    fields: (
      <>
        {role?.isBuiltIn && (
          <Notice level="warning">
            {role.name} is built in. A change holds for the sub-agents and teams of all your projects, until you remove
            it.
          </Notice>
        )}
        {role && <p className="muted">An empty field keeps what the role has built in or from its file.</p>}
        <Field label="Name" name="name" defaultValue={role?.name} readOnly={role !== undefined} required />
        <Field label="When to use it" placeholder={role?.description} required={!role} {...field("description")} />
        <div className="field-row">
          <Field label="Model" placeholder={role?.model ?? undefined} {...field("model")} />
          <SelectField label="Sandbox" options={SANDBOXES} {...field("sandbox")} />
        </div>
        <div className="field-row">
          <Field label="Only these tools" placeholder="read_file, grep_files" {...field("tools")} />
          <Field label="Skills" {...field("skills")} />
        </div>
        <TextField label="Instructions" {...field("prompt")} />
      </>
    ),
    async onSubmit(values) {
      const name = role?.name ?? values.text("name");
      const changes = changesIn(values, table);
      await request("agent/roles/write", { cwd, name, isNew: !role, changes });
      const saved = Object.entries(changes).map(([key, value]) => [`${roleKey(name)}.${key}`, value] as const);
      await tellSaved(Object.fromEntries(saved), cwd, ROLE_SAVED);
    },
  });
}
