import { isRecord } from "@codex/protocol";
import { type ReactNode, useState } from "react";
import { textAt } from "../connection/config.ts";
import { useQuery } from "../connection/use-query.ts";
import { Field, Form, type Option, SelectField } from "../ui/form.tsx";
import { Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";
import { Accounts } from "./accounts.tsx";
import { useEffective } from "./effect-note.tsx";
import { OwnProviders } from "./own-providers.tsx";
import { ProviderTools } from "./provider-tools.tsx";
import { useConfigForm } from "./use-config-form.tsx";
import { useOwnConfig } from "./use-own-config.ts";

const LOCAL: Option = ["oss", "A local model"];
const EFFORTS: Option[] = [
  ["", "The model's own"],
  ["low", "Low"],
  ["medium", "Medium"],
  ["high", "High"],
];

function DefaultModel({ config, providers, cwd }: { config: unknown; providers: Option[]; cwd: string }): ReactNode {
  const form = useConfigForm("model", config, cwd);
  const effective = useEffective(cwd, "model_provider");
  // A model such as `alpha/big` chooses its provider, whatever `model_provider` says.
  const named = effective?.through === "model" && effective.source === "user" ? String(effective.value) : undefined;
  const provider = form.choice("model_provider", [["", "The first with a key"], ...providers, LOCAL], named);
  const model = form.text("model", "The provider's own");
  const chooseProvider: typeof provider.onChange = (event) => {
    provider.onChange(event);
    const saved = textAt(config, "model");
    const namesAnother = providers.some(
      ([id]) => id !== event.target.value && (id === named || saved.startsWith(`${id}/`)),
    );
    if (namesAnother && model.value === saved) form.set("model", "");
  };
  // A provider is asked for its models only once the user wants to name one.
  const [isNaming, setIsNaming] = useState(false);
  const listed = useQuery("model/list", isNaming ? { modelProvider: provider.value || null, limit: 1000 } : null, {
    isCostly: true,
  });
  return (
    <Form {...form.props}>
      <div className="field-row">
        <SelectField label="Provider" {...provider} onChange={chooseProvider} />
        <Field label="Model" list="models" {...model} onFocus={() => setIsNaming(true)} />
        <SelectField label="Reasoning effort" {...form.choice("model_reasoning_effort", EFFORTS)} />
      </div>
      <datalist id="models">
        {listed.data?.data.map((each) => (
          <option key={each.model} value={each.model} />
        ))}
      </datalist>
    </Form>
  );
}

export function ModelsPage({ cwd }: { cwd: string }): ReactNode {
  const accounts = useQuery("account/list", {});
  const builtIn = (accounts.data?.providers ?? []).filter(({ isBuiltIn }) => isBuiltIn).map(({ id }) => id);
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
              <DefaultModel config={config} providers={[...names]} cwd={cwd} />
            </Section>
            <Loaded query={accounts}>{(listing) => <Accounts {...listing} />}</Loaded>
            <OwnProviders tables={tables} builtIn={builtIn} cwd={cwd} />
            <ProviderTools cwd={cwd} />
          </>
        );
      }}
    </Loaded>
  );
}
