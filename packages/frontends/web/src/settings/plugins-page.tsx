import { visibleText } from "@codex/ui-model";
import { PLUGIN_PARTS, type PluginReview, type PluginSummary } from "@codex/protocol";
import type { ReactNode } from "react";
import { tellSaved } from "../connection/config.ts";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import { Button } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, Tick } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Warnings } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";
import { RemoveButton } from "./remove-button.tsx";

/** A plugin is switched on only here, with all that it would run in view. */
function showReview(
  { pluginId, version, description, enabled, contents, disabledParts, problems }: PluginReview,
  cwd: string,
): void {
  const parts = PLUGIN_PARTS.filter((part) => contents.some((content) => content.part === part));
  const linesOf = (part: string): string[] =>
    contents
      .filter((content) => content.part === part)
      .map(({ name, runs }) => (runs === null ? name : `${name} runs ${runs}`));
  showForm({
    title: `${pluginId} ${version}`,
    kind: "wide",
    submit: "Save",
    fields: (
      <>
        {description && <p>{description}</p>}
        <Warnings messages={problems} />
        {parts.map((part) => (
          <div key={part} className="field">
            <Tick name={part} label={`Its ${part}`} defaultChecked={!disabledParts.includes(part)} />
            <pre className="subject">{visibleText(linesOf(part).join("\n"))}</pre>
          </div>
        ))}
        <Tick
          name="enabled"
          label="Switch it on"
          hint="It may then run what is shown above, outside the sandbox."
          defaultChecked={enabled}
        />
      </>
    ),
    async onSubmit(values) {
      const chosen = { enabled: values.has("enabled"), disabledParts: parts.filter((part) => !values.has(part)) };
      await request("plugin/configure", { pluginId, ...chosen, trustHooks: chosen.enabled && values.has("hooks") });
      const key = `plugins.${JSON.stringify(pluginId)}`;
      await tellSaved(
        { [`${key}.enabled`]: chosen.enabled, [`${key}.disabled_parts`]: chosen.disabledParts },
        cwd,
        "Saved.",
      );
    },
  });
}

function askForPlugin(cwd: string): void {
  showForm({
    title: "Add a plugin",
    submit: "Add",
    fields: <Field label="Source" name="source" hint="A folder, a Git URL, or NAME@MARKETPLACE." required />,
    onSubmit: async (values) => showReview(await request("plugin/add", { source: values.text("source"), cwd }), cwd),
  });
}

function askForMarketplace(): void {
  showForm({
    title: "Add a marketplace",
    submit: "Add",
    fields: <Field label="Source" name="source" hint="A folder, a Git URL, or GitHub's OWNER/REPO." required />,
    onSubmit: (values) => request("marketplace/add", { source: values.text("source") }),
  });
}

function PluginEntry({ plugin, cwd }: { plugin: PluginSummary; cwd: string }): ReactNode {
  const { id: pluginId, installed, enabled } = plugin;
  const verb = installed ? "Manage" : "Install";
  const open = async (): Promise<void> =>
    showReview(
      await (installed ? request("plugin/review", { pluginId }) : request("plugin/add", { source: pluginId, cwd })),
      cwd,
    );
  const remove = (): Promise<unknown> => request("plugin/uninstall", { pluginId });
  return (
    <Entry
      title={pluginId}
      badge={installed && <Badge>{enabled ? "in use" : "off"}</Badge>}
      text={plugin.interface?.shortDescription}
    >
      <Button label={verb} aria-label={`${verb} ${pluginId}`} onClick={() => change(open)} />
      {installed && <RemoveButton name={pluginId} effect="Its data folder stays." remove={remove} />}
    </Entry>
  );
}

export function PluginsPage({ cwd }: { cwd: string }): ReactNode {
  const actions = (
    <div className="row">
      <Button label="Add a marketplace" onClick={askForMarketplace} />
      <Button label="Add a plugin" onClick={() => askForPlugin(cwd)} />
    </div>
  );
  return (
    <Section title="Plugins" text="Bundles of skills, prompts, roles, hooks and tools." actions={actions}>
      <Loaded query={useQuery("plugin/list", { cwds: [cwd] })}>
        {({ marketplaces, marketplaceLoadErrors: errors }) => (
          <>
            <Warnings messages={errors.map(({ marketplacePath, message }) => `${marketplacePath}: ${message}`)} />
            <List nothing="There are no plugins yet.">
              {marketplaces
                .flatMap(({ plugins }) => plugins)
                .map((plugin) => (
                  <PluginEntry key={plugin.id} plugin={plugin} cwd={cwd} />
                ))}
            </List>
          </>
        )}
      </Loaded>
    </Section>
  );
}
