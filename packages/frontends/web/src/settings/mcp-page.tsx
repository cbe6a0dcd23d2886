import { UserError } from "@codex/protocol";
import type { ReactNode } from "react";
import { request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { Button } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, type FormValues, TextField } from "../ui/form.tsx";
import { List, Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { McpCatalog } from "./mcp-catalog.tsx";
import { reload, ServerEntry } from "./mcp-server.tsx";

function serverConfig(values: FormValues): Record<string, unknown> {
  const [target, args] = [values.text("target"), values.lines("args")];
  const env = values.lines("env").map((line) => {
    const [, name, value] = /^([^=\s]+)\s*=\s*(.*)$/.exec(line) ?? [];
    if (name === undefined) throw new UserError("Write each variable as NAME=VALUE.");
    return [name, value] as const;
  });
  // A path may have a space in it, but a program's bare name has none.
  if (/^[^\s/\\]+\s/.test(target))
    throw new UserError("Give only the program here, and put each of its arguments on a line under Arguments.");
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

export function McpPage({ cwd }: { cwd: string }): ReactNode {
  const query = useQuery("mcpServer/config/list", { cwd }, { refreshOn: ["mcpServer/changed"] });
  const names = query.data?.data.map(({ name }) => name) ?? [];
  const add = <Button label="Add a server" onClick={() => askForServer(names)} />;
  return (
    <>
      <Section title="MCP servers" text="They give the model more tools. Each thread runs its own." actions={add}>
        <Loaded query={query}>
          {({ data }) => (
            <List nothing="No server is set up. Add one, or install one from the catalog.">
              {data.map((server) => (
                <ServerEntry key={server.name} server={server} cwd={cwd} />
              ))}
            </List>
          )}
        </Loaded>
      </Section>
      <McpCatalog onInstalled={reload} />
    </>
  );
}
