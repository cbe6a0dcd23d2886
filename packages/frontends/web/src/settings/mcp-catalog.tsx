import { visibleText } from "@codex/ui-model";
import type { McpCatalogEntry } from "@codex/protocol";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { notify } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, FormValues } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded, Warnings } from "../ui/states.tsx";
import { Badge } from "../ui/status.tsx";

function askToInstall({ id, source, launch, variables }: McpCatalogEntry, onInstalled: () => Promise<unknown>): void {
  showForm({
    title: `Install ${id}`,
    submit: "Install",
    fields: (
      <>
        <p>Threads will start or reach this, outside the sandbox:</p>
        <pre className="subject">{visibleText(launch)}</pre>
        {variables.map(({ name, description, isRequired, isSecret }) => (
          <Field
            key={name}
            label={name}
            name={name}
            hint={description}
            required={isRequired}
            type={isSecret ? "password" : "text"}
          />
        ))}
      </>
    ),
    async onSubmit(values) {
      const given = variables.map(({ name }) => [name, values.text(name)] as const).filter(([, value]) => value !== "");
      const { name } = await request("mcpServer/catalog/install", { id, source, variables: Object.fromEntries(given) });
      notify("info", `Added the MCP server ${name}.`);
      await onInstalled();
    },
  });
}

export function McpCatalog({ onInstalled }: { onInstalled: () => Promise<unknown> }): ReactNode {
  const [query, setQuery] = useState("");
  const found = useQuery("mcpServer/catalog/search", { query }, { isCostly: true });
  const search = (
    <form
      className="search"
      onSubmit={(event) => {
        event.preventDefault();
        setQuery(new FormValues(event.currentTarget).text("query"));
      }}
    >
      <Search />
      <input type="search" name="query" aria-label="Search the catalog" placeholder="Search, then Enter" />
    </form>
  );
  return (
    <Section title="Catalog" actions={search}>
      <Loaded query={found}>
        {({ data, errors }) => (
          <>
            <Warnings messages={errors.map(({ source, message }) => `${source} could not be searched. ${message}`)} />
            <List nothing="No server matches. catalog_sources in the config adds registries to search.">
              {data.map((entry) => (
                <Entry
                  key={`${entry.source} ${entry.id}`}
                  title={entry.id}
                  badge={entry.source !== "bundled" && <Badge>{entry.source}</Badge>}
                  text={entry.description}
                >
                  <Button
                    label="Install"
                    aria-label={`Install ${entry.id}`}
                    onClick={() => askToInstall(entry, onInstalled)}
                  />
                </Entry>
              ))}
            </List>
          </>
        )}
      </Loaded>
    </Section>
  );
}
