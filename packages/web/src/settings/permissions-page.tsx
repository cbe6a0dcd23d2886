import type { ReactNode } from "react";
import { listAt, saveConfig, textAt, valueAt } from "../connection/config.ts";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { baseName } from "../text/format.ts";
import { Form, type FormValues, type Option, SelectField, TextField, Tick } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { useOwnConfig } from "./use-own-config.ts";

const WORKSPACE = "sandbox_workspace_write";
/** Stands for a policy that is a table, which this form leaves as it is. */
const GRANULAR = "granular";

const SANDBOXES = [
  { value: "", label: "By trust", hint: "Workspace in a trusted project, and read only elsewhere." },
  { value: "read-only", label: "Read only", hint: "Commands can change nothing." },
  { value: "workspace-write", label: "Workspace", hint: "Commands can change the project's folder." },
  { value: "danger-full-access", label: "Full access", hint: "No sandbox: any of your files, and the network." },
];
const APPROVALS: Option[] = [
  ["", "When it needs more than the sandbox gives"],
  ["untrusted", "Unless it is known to be a safe read"],
  ["always", "For all but reads"],
  ["never", "Never"],
];

function save(values: FormValues): Promise<void> {
  const list = (name: string): string[] | null => (values.lines(name).length > 0 ? values.lines(name) : null);
  return saveConfig({
    sandbox_mode: values.text("sandbox"),
    ...(values.text("approval") !== GRANULAR && { approval_policy: values.text("approval") }),
    [`${WORKSPACE}.network_access`]: values.has("network") || null,
    [`${WORKSPACE}.allowed_domains`]: list("domains"),
    [`${WORKSPACE}.writable_roots`]: list("roots"),
  });
}

function PermissionsForm({ config }: { config: Record<string, unknown> }): ReactNode {
  const profile = textAt(config, "default_permissions");
  const approval = typeof config.approval_policy === "object" ? GRANULAR : textAt(config, "approval_policy");
  return (
    <Form className="card padded" submit="Save" onSubmit={save}>
      {profile && (
        <Notice level="info">
          default_permissions names the profile {profile}, which is used in place of this sandbox.
        </Notice>
      )}
      <fieldset>
        <legend>Sandbox</legend>
        {SANDBOXES.map((each) => (
          <Tick
            key={each.value}
            type="radio"
            name="sandbox"
            {...each}
            defaultChecked={each.value === textAt(config, "sandbox_mode")}
          />
        ))}
      </fieldset>
      <SelectField label="Ask me" name="approval" options={APPROVALS} defaultValue={approval} />
      <Tick
        name="network"
        label="Let commands in a workspace use the network"
        defaultChecked={valueAt(config, WORKSPACE, "network_access") === true}
      />
      <div className="field-row">
        <TextField
          label="Or only these hosts"
          name="domains"
          className="mono"
          rows={2}
          hint="One on each line, such as *.npmjs.org."
          defaultValue={listAt(config, WORKSPACE, "allowed_domains").join("\n")}
        />
        <TextField
          label="More folders that they may write"
          name="roots"
          className="mono"
          rows={2}
          hint="One on each line."
          defaultValue={listAt(config, WORKSPACE, "writable_roots").join("\n")}
        />
      </div>
    </Form>
  );
}

export function PermissionsPage({ cwd }: { cwd: string }): ReactNode {
  return (
    <>
      <Section title="Permissions" text="What new threads may do. The composer changes it for one thread.">
        <Loaded query={useOwnConfig()}>{(config) => <PermissionsForm config={config} />}</Loaded>
      </Section>
      <Section title="This project" text="Only a trusted project's own .codex settings count. They can start programs.">
        <Loaded query={useQuery("workspace/read", { cwd })}>
          {({ root, trust }) => (
            <List nothing="">
              {[
                <Entry key={root} title={baseName(root)} badge={<Badge>{trust ?? "untrusted"}</Badge>} code={root}>
                  {trust === null && (
                    <button className="button" onClick={() => change(() => request("workspace/trust", { cwd }))}>
                      Trust it
                    </button>
                  )}
                </Entry>,
              ]}
            </List>
          )}
        </Loaded>
      </Section>
    </>
  );
}
