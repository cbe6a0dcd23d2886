import type { ReactNode } from "react";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { baseName } from "../text/format.ts";
import { Button } from "../ui/buttons.tsx";
import { Form, type Option, SelectField, TextField, Tick } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { HeldFiles } from "./held-files.tsx";
import { useConfigForm } from "./use-config-form.tsx";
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
const ON_REQUEST = "When it needs more than the sandbox gives";
const APPROVALS: Option[] = [
  ["", ON_REQUEST],
  ["untrusted", "Unless it is known to be a safe read"],
  ["always", "For all but reads"],
  ["never", "Never"],
];

/** Undefined where the saved text is shown as it is. */
function shownPolicy(policy: unknown): string | undefined {
  if (policy === "on-request" || policy === "on-failure") return "";
  return typeof policy === "object" ? GRANULAR : undefined;
}

function PermissionsForm({ config, cwd }: { config: Record<string, unknown>; cwd: string }): ReactNode {
  const form = useConfigForm("permissions", config, cwd);
  const sandbox = form.choice(
    "sandbox_mode",
    SANDBOXES.map(({ value, label }) => [value, label]),
  );
  const approval = form.choice(
    "approval_policy",
    [...APPROVALS, ["on-request", ON_REQUEST]],
    shownPolicy(config.approval_policy),
  );
  return (
    <Form {...form.props}>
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
        {sandbox.note}
      </fieldset>
      <SelectField label="Ask me" {...approval} options={APPROVALS} />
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
          hint="One full path on each line."
          {...form.lines(`${WORKSPACE}.writable_roots`)}
        />
      </div>
    </Form>
  );
}

export function PermissionsPage({ cwd }: { cwd: string }): ReactNode {
  return (
    <>
      <Section
        title="Permissions"
        text="What new threads may do. An open thread offers to follow what you make stricter."
      >
        <Loaded query={useOwnConfig()}>{(config) => <PermissionsForm config={config} cwd={cwd} />}</Loaded>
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
