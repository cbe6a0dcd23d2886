import { settingSource } from "@codex/ui-model";
import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { saveConfig, valueAt } from "../connection/config.ts";
import { useQuery } from "../connection/use-query.ts";
import { shortPath } from "../text/format.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Warnings } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { Advisor } from "./advisor.tsx";
import { useEffective } from "./effect-note.tsx";
import { RemoveButton } from "./remove-button.tsx";
import { askForRole, type Role, ROLE_SAVED, roleKey } from "./role-form.tsx";
import { useOwnConfig } from "./use-own-config.ts";

function RoleEntry({ role, table, cwd }: { role: Role; table: unknown; cwd: string }): ReactNode {
  const { name, description, model, file, isBuiltIn } = role;
  const setting = useEffective(cwd, roleKey(name));
  const inConfig =
    setting &&
    setting.source !== "default" &&
    settingSource({ ...setting, file: setting.file && shortPath(setting.file, cwd) });
  const sources = [isBuiltIn && "codex itself", file && shortPath(file, cwd), inConfig].filter(Boolean);
  const remove = (): Promise<void> => saveConfig({ [roleKey(name)]: null }, cwd, ROLE_SAVED);
  return (
    <Entry title={name} badge={model && <Badge>{model}</Badge>} text={description} source={sources.join(", then ")}>
      {table !== undefined && (
        <RemoveButton name={name} effect="What your config says about it is removed." remove={remove} />
      )}
      <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => askForRole(cwd, role, table)} />
    </Entry>
  );
}

export function RolesPage({ cwd }: { cwd: string }): ReactNode {
  const roles = useQuery("agent/roles/list", { cwd });
  const add = <Button label="Add a role" onClick={() => askForRole(cwd)} />;
  return (
    <Loaded query={useOwnConfig()}>
      {(config) => (
        <>
          <Section title="Roles" text="What sub-agents and the members of a team can be." actions={add}>
            <Loaded query={roles}>
              {({ data, warnings }) => (
                <>
                  <Warnings messages={warnings} />
                  <List nothing="There are no roles.">
                    {data.map((role) => (
                      <RoleEntry key={role.name} role={role} table={valueAt(config, "agents", role.name)} cwd={cwd} />
                    ))}
                  </List>
                </>
              )}
            </Loaded>
          </Section>
          <Advisor config={config} cwd={cwd} />
        </>
      )}
    </Loaded>
  );
}
