import { isRecord } from "@codex/protocol";
import { type ReactNode, useState } from "react";
import { useQuery } from "../connection/use-query.ts";
import { Field, Form, type Option, SelectField } from "../ui/form.tsx";
import { Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { Accounts } from "./accounts.tsx";
import { OwnProviders } from "./own-providers.tsx";
import { ProviderTools } from "./provider-tools.tsx";
import { useConfigForm } from "./use-config-form.ts";
import { useOwnConfig } from "./use-own-config.ts";

const LOCAL: Option = ["oss", "A local model"];
const EFFORTS: Option[] = [
  ["", "The model's own"],
  ["low", "Low"],
  ["medium", "Medium"],
  ["high", "High"],
];

function DefaultModel({ config, providers }: { config: unknown; providers: Option[] }): ReactNode {
  const form = useConfigForm(config);
  const provider = form.text("model_provider");
  // A provider is asked for its models only once the user wants to name one.
  const [isNaming, setIsNaming] = useState(false);
  const listed = useQuery("model/list", isNaming ? { modelProvider: provider.value || null, limit: 1000 } : null, {
    isCostly: true,
  });
  return (
    <Form className="card padded" submit="Save" onSubmit={form.save}>
      <div className="field-row">
        <SelectField label="Provider" options={[["", "The first with a key"], ...providers, LOCAL]} {...provider} />
        <Field
          label="Model"
          list="models"
          placeholder="The provider's own"
          {...form.text("model")}
          onFocus={() => setIsNaming(true)}
        />
        <SelectField label="Reasoning effort" options={EFFORTS} {...form.text("model_reasoning_effort")} />
      </div>
      <datalist id="models">
        {listed.data?.data.map(({ model }) => (
          <option key={model} value={model} />
        ))}
      </datalist>
    </Form>
  );
}

export function ModelsPage(): ReactNode {
  const accounts = useQuery("account/list", {});
  return (
    <Loaded query={useOwnConfig()}>
      {(config) => {
        const tables = isRecord(config.model_providers) ? config.model_providers : {};
        const names = new Map([
          ...Object.keys(tables).map((id): Option => [id, id]),
          ...(accounts.data?.providers ?? []).map(({ id, name }): Option => [id, name]),
        ]);
        return (
          <>
            <Section title="Default model" text="What new threads start with.">
              <DefaultModel config={config} providers={[...names]} />
            </Section>
            <Loaded query={accounts}>{(listing) => <Accounts {...listing} />}</Loaded>
            <OwnProviders tables={tables} />
            <ProviderTools />
          </>
        );
      }}
    </Loaded>
  );
}
