import { mcpHealth, startMcpSignIn, visibleText } from "@codex/ui-model";
import { type Result, UserError } from "@codex/protocol";
import { type ReactNode, useState } from "react";
import { listAt, textAt } from "../connection/config.ts";
import { currentClient, request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { notify } from "../state/toasts.ts";
import { Button, Switch } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, Form, type FormValues, TextField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { McpCatalog } from "./mcp-catalog.tsx";
import { RemoveButton } from "./remove-button.tsx";
import { awaitSignIn } from "./sign-in-dialog.tsx";

type Server = Result<"mcpServer/config/list">["data"][number];

/** Has the loaded threads take up a change. */
const reload = (): Promise<unknown> => request("config/mcpServer/reload", {});

function serverConfig(values: FormValues): Record<string, unknown> {
  const [target, args] = [values.text("target"), values.lines("args")];
  const env = values.lines("env").map((line) => {
    const [, name, value] = /^([^=\s]+)\s*=\s*(.*)$/.exec(line) ?? [];
    if (name === undefined) throw new UserError("Write each variable as NAME=VALUE.");
    return [name, value] as const;
  });
  if (!/^https?:\/\//i.test(target))
    return { command: target, args, ...(env.length > 0 && { env: Object.fromEntries(env) }) };
  if (args.length > 0 || env.length > 0) throw new UserError("A server at an address takes no arguments or variables.");
  return { url: target };
}

function askForServer(taken: string[]): void {
  showForm({
    title: "Add an MCP server",
    submit: "Add",
    fields: (
      <>
        <Field label="Name" name="name" required />
        <Field
          label="Program or address"
          name="target"
          placeholder="npx, or https://example.com/mcp"
          hint="A program runs outside the sandbox."
          required
        />
        <TextField label="Arguments" name="args" className="mono" rows={2} hint="One on each line." />
        <TextField label="Variables" name="env" className="mono" rows={2} hint="One NAME=VALUE on each line." />
      </>
    ),
    async onSubmit(values) {
      const name = values.text("name");
      if (taken.includes(name))
        throw new UserError(`There is a server ${name} already. Remove it, or choose another name.`);
      await request("mcpServer/config/add", { name, config: serverConfig(values) });
      await reload();
    },
  });
}

async function signIn(name: string): Promise<void> {
  const pending = await startMcpSignIn(currentClient(), { name });
  const more = (
    <Form submit="Finish" onSubmit={(values) => pending.finish(values.text("url"))}>
      <Field
        label="If the server is on another machine"
        name="url"
        type="url"
        hint="Paste the address at which the sign-in ended."
        required
      />
    </Form>
  );
  await awaitSignIn(name, { url: pending.url, failure: pending.failure, cancel: () => pending.finish(null), more });
}

async function setEnabled(name: string, value: boolean): Promise<void> {
  const keyPath = `mcp_servers.${JSON.stringify(name)}.enabled`;
  const { overriddenMetadata } = await request("config/value/write", { keyPath, value, mergeStrategy: "replace" });
  if (overriddenMetadata) notify("warning", overriddenMetadata.message);
  await reload();
}

async function remove(name: string): Promise<void> {
  const { removed } = await request("mcpServer/config/remove", { name });
  if (!removed) throw new UserError(`${name} comes from a project, a plugin or a flag, so it has to be removed there.`);
  await reload();
}

function ServerEntry({ server: { name, config, enabled, problem, authStatus } }: { server: Server }): ReactNode {
  const [health, setHealth] = useState<[state: string, detail: string] | null>(null);
  const check = async (): Promise<void> => {
    setHealth(["starting", ""]);
    try {
      const [status] = (await request("mcpServerStatus/list", { serverName: name })).data;
      setHealth(status ? mcpHealth(status) : null);
    } catch (error) {
      setHealth(null);
      throw error;
    }
  };
  // A sign-in or a sign-out makes the last check untrue.
  const changeAccess = (work: () => Promise<unknown>): void => change(() => work().then(check));
  const launch = textAt(config, "url") || [textAt(config, "command"), ...listAt(config, "args")].join(" ");
  return (
    <Entry
      title={name}
      badge={health && <Badge>{health[0]}</Badge>}
      text={problem ?? health?.[1]}
      code={visibleText(launch)}
    >
      {authStatus === "oAuth" && (
        <Button label="Sign out" onClick={() => changeAccess(() => request("mcpServer/oauth/logout", { name }))} />
      )}
      {(authStatus === "notLoggedIn" || health?.[0] === "signed out") && (
        <Button label="Sign in" onClick={() => changeAccess(() => signIn(name))} />
      )}
      <Button label="Check" aria-label={`Check ${name}`} disabled={!enabled} onClick={check} />
      <Switch label={`Use ${name}`} isOn={enabled} onChange={(isOn) => change(() => setEnabled(name, isOn))} />
      <RemoveButton name={name} effect="Its entry is taken out of your config." remove={() => remove(name)} />
    </Entry>
  );
}

export function McpPage(): ReactNode {
  const query = useQuery("mcpServer/config/list", {});
  const names = query.data?.data.map(({ name }) => name) ?? [];
  const add = <Button label="Add a server" onClick={() => askForServer(names)} />;
  return (
    <>
      <Section title="MCP servers" text="They give the model more tools." actions={add}>
        <Loaded query={query}>
          {({ data }) => (
            <List nothing="No server is set up. Add one, or install one from the catalog.">
              {data.map((server) => (
                <ServerEntry key={server.name} server={server} />
              ))}
            </List>
          )}
        </Loaded>
      </Section>
      <McpCatalog onInstalled={reload} />
    </>
  );
}
