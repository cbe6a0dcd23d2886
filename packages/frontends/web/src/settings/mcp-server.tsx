import { mcpHealth, startMcpSignIn, visibleText } from "@codex/ui-model";
import { type McpServerStatus, type Result, UserError } from "@codex/protocol";
import { type ReactNode, useState } from "react";
import { listAt, saveConfig, textAt } from "../connection/config.ts";
import { currentClient, request } from "../connection/connection.ts";
import { change } from "../connection/use-query.ts";
import { shortPath } from "../text/format.ts";
import { Button, Switch } from "../ui/buttons.tsx";
import { Field, Form } from "../ui/form.tsx";
import { Entry } from "../ui/section.tsx";
import { Badge } from "../ui/status.tsx";
import { RemoveButton } from "./remove-button.tsx";
import { awaitSignIn } from "./sign-in-dialog.tsx";

type Server = Result<"mcpServer/config/list">["data"][number];

/** Has the loaded threads take up a change. */
export const reload = (): Promise<unknown> => request("config/mcpServer/reload", {});

async function signIn(name: string, cwd: string): Promise<void> {
  const pending = await startMcpSignIn(currentClient(), { name, cwd });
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

async function setEnabled(name: string, value: boolean, cwd: string): Promise<void> {
  await saveConfig(
    { [`mcp_servers.${JSON.stringify(name)}.enabled`]: value },
    cwd,
    `${name} is switched ${value ? "on" : "off"}.`,
  );
  await reload();
}

async function remove(name: string): Promise<void> {
  const { removed } = await request("mcpServer/config/remove", { name });
  if (!removed) throw new UserError(`${name} is not in your config.toml, so it has to be removed where it comes from.`);
  await reload();
}

function Tools({ name, tools, runtimeStatus }: McpServerStatus): ReactNode {
  const all = Object.values(tools);
  if (all.length === 0) return null;
  return (
    <details className="server-tools">
      <summary>
        {runtimeStatus === "connected" ? `The tools of ${name}` : `The tools of ${name}, when it last ran`}
      </summary>
      <dl>
        {all.map((tool) => (
          <div key={tool.name}>
            <dt>{visibleText(tool.name)}</dt>
            <dd>{visibleText(tool.description ?? "")}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

export function ServerEntry({ server, cwd }: { server: Server; cwd: string }): ReactNode {
  const { name, config, enabled, problem, authStatus, file, isEditable } = server;
  // How it does in a thread counts for more than a check, which starts it on its own.
  const [checked, setChecked] = useState<McpServerStatus | undefined>();
  const isIdle = server.status.runtimeStatus === "notStarted";
  const status = (isIdle && checked) || server.status;
  const [state, detail] = status.runtimeStatus === "notStarted" ? ["not running", ""] : mcpHealth(status);
  const tryAlone = async (): Promise<void> => {
    setChecked({ ...server.status, runtimeStatus: "starting" });
    try {
      setChecked((await request("mcpServerStatus/list", { serverName: name, cwd })).data[0]);
    } catch (error) {
      setChecked(undefined);
      throw error;
    }
  };
  // A reload starts a thread's server again if it has failed.
  const check = isIdle ? tryAlone : reload;
  // A sign-in or a sign-out makes the last check untrue.
  const changeAccess = (work: () => Promise<unknown>): void => change(() => work().then<unknown>(check));
  const launch = textAt(config, "url") || [textAt(config, "command"), ...listAt(config, "args")].join(" ");
  return (
    <Entry
      title={name}
      badge={<Badge>{state}</Badge>}
      text={problem ?? detail}
      code={visibleText(launch)}
      source={file ? shortPath(file, cwd) : "a plugin, a flag, or Claude Code's settings"}
      details={<Tools {...status} />}
    >
      {authStatus === "oAuth" && (
        <Button label="Sign out" onClick={() => changeAccess(() => request("mcpServer/oauth/logout", { name, cwd }))} />
      )}
      {(authStatus === "notLoggedIn" || state === "signed out") && (
        <Button label="Sign in" onClick={() => changeAccess(() => signIn(name, cwd))} />
      )}
      <Button label="Check" aria-label={`Check ${name}`} disabled={!enabled} onClick={check} />
      {isEditable && (
        <>
          <Switch label={`Use ${name}`} isOn={enabled} onChange={(isOn) => change(() => setEnabled(name, isOn, cwd))} />
          <RemoveButton name={name} effect="Its entry is taken out of your config." remove={() => remove(name)} />
        </>
      )}
    </Entry>
  );
}
