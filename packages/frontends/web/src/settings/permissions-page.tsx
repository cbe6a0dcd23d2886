import type { ReactNode } from "react";
import { textAt } from "../connection/config.ts";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { baseName } from "../text/format.ts";
import { Button } from "../ui/buttons.tsx";
import { Form, type Option, SelectField, TextField, Tick } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Notice } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { HeldFiles } from "./held-files.tsx";
import { useConfigForm } from "./use-config-form.ts";
import { useOwnConfig } from "./use-own-config.ts";

const WORKSPACE = "sandbox_workspace_write";
/** Stands for a policy that is a table, which this form cannot write. */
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

function PermissionsForm({ config }: { config: Record<string, unknown> }): ReactNode {
  const profile = textAt(config, "default_permissions");
  const form = useConfigForm(config);
  const sandbox = form.text("sandbox_mode");
  const approval = form.text("approval_policy", typeof config.approval_policy === "object" ? GRANULAR : "");
  return (
    <Form className="card padded" submit="Save" onSubmit={form.save}>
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
            checked={each.value === sandbox.value}
            onChange={sandbox.onChange}
          />
        ))}
      </fieldset>
      <SelectField label="Ask me" options={APPROVALS} {...approval} />
      <Tick label="Let commands in a workspace use the network" {...form.tick(`${WORKSPACE}.network_access`)} />
      <div className="field-row">
        <TextField
          label="Or only these hosts"
          className="mono"
          rows={2}
          hint="One on each line, such as *.npmjs.org."
          {...form.lines(`${WORKSPACE}.allowed_domains`)}
        />
        <TextField
          label="More folders that they may write"
          className="mono"
          rows={2}
          hint="One on each line."
          {...form.lines(`${WORKSPACE}.writable_roots`)}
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
      <HeldFiles cwd={cwd} />
      <Section
        title="This project"
        text="Only a trusted project's own .codex and .claude settings and .mcp.json count. They can start programs."
      >
        <Loaded query={useQuery("workspace/read", { cwd })}>
          {({ root, trust }) => (
            <List nothing="">
              {[
                <Entry key={root} title={baseName(root)} badge={<Badge>{trust ?? "untrusted"}</Badge>} code={root}>
                  {trust === null && (
                    <Button label="Trust it" onClick={() => change(() => request("workspace/trust", { cwd }))} />
                  )}
                </Entry>,
              ]}
            </List>
          )}
        </Loaded>
      </Section>
      <Section title="Hosts" text="Your answers for this project. Remove one to be asked again.">
        <Loaded query={useQuery("workspace/hosts/list", { cwd })}>
          {({ data }) => (
            <List nothing="No host is saved for this project.">
              {data.map(({ host, action }) => (
                <Entry key={host} title={host} badge={<Badge>{action === "allow" ? "allowed" : "denied"}</Badge>}>
                  <Button
                    label="Remove"
                    onClick={() => change(() => request("workspace/hosts/remove", { cwd, host }))}
                  />
                </Entry>
              ))}
            </List>
          )}
        </Loaded>
      </Section>
    </>
  );
}
