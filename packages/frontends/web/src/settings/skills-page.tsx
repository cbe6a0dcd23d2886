import type { SkillMetadata } from "@codex/protocol";
import type { ReactNode } from "react";
import { tellSaved } from "../connection/config.ts";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { notify } from "../state/toasts.ts";
import { shortPath } from "../text/format.ts";
import { Button, Switch } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, Tick } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Warnings } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { RemoveButton } from "./remove-button.tsx";

const SCOPES = { repo: "project", user: "yours", admin: "administrator" };

function askForSkills(cwd: string): void {
  showForm({
    title: "Add skills",
    submit: "Add",
    fields: (
      <>
        <Field label="Source" name="source" hint="A folder, a Git URL, or a name from one of your catalogs." required />
        <Tick name="project" label="Only for this project" />
        <Tick name="replace" label="Replace a skill of the same name" hint="A copy of the old one is kept." />
      </>
    ),
    async onSubmit(values) {
      const scope = values.has("project") ? "repo" : "user";
      const [source, replace] = [values.text("source"), values.has("replace")];
      const { added, errors } = await request("skills/add", { cwd, scope, source, replace });
      if (added.length > 0) notify("info", `Added ${added.map(({ name }) => name).join(", ")}.`);
      for (const { path, message } of errors) notify("warning", `${path}: ${message}`);
    },
  });
}

function SkillEntry({ skill, cwd }: { skill: SkillMetadata; cwd: string }): ReactNode {
  const { name, path, scope, pluginId } = skill;
  const remove = async (): Promise<void> => {
    const { keptAt } = await request("skills/remove", { cwd, name, scope: scope === "repo" ? "repo" : "user" });
    notify("info", `Removed ${name}. Its files are kept at ${keptAt}.`);
  };
  const setEnabled = async (enabled: boolean): Promise<void> => {
    await request("skills/config/write", { path, enabled });
    const now = (await request("skills/list", { cwds: [cwd] })).data[0]?.skills.find((each) => each.path === path);
    if (now?.enabled === !enabled) await tellSaved({ "skills.config": null }, cwd, "Saved.");
  };
  return (
    <Entry
      title={name}
      badge={<Badge>{pluginId ?? SCOPES[scope]}</Badge>}
      text={skill.description}
      code={shortPath(path, cwd)}
    >
      <Switch label={`Use ${name}`} isOn={skill.enabled} onChange={(enabled) => change(() => setEnabled(enabled))} />
      {pluginId === null && scope !== "admin" && (
        <RemoveButton name={name} effect="Its folder is moved away, not deleted." remove={remove} />
      )}
    </Entry>
  );
}

export function SkillsPage({ cwd }: { cwd: string }): ReactNode {
  const query = useQuery("skills/list", { cwds: [cwd] }, { refreshOn: ["skills/changed"] });
  const add = <Button label="Add skills" onClick={() => askForSkills(cwd)} />;
  return (
    <Section title="Skills" text="Instructions for one kind of task. $name in a message uses one." actions={add}>
      <Loaded query={query}>
        {({ data: [found] }) => (
          <>
            <Warnings messages={(found?.errors ?? []).map(({ path, message }) => `${path}: ${message}`)} />
            <List nothing="There are no skills yet.">
              {(found?.skills ?? []).map((skill) => (
                <SkillEntry key={skill.path} skill={skill} cwd={cwd} />
              ))}
            </List>
          </>
        )}
      </Loaded>
    </Section>
  );
}
