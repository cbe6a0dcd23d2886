import type { ReactNode } from "react";
import { Field, Form, type Option, SelectField } from "../ui/form.tsx";
import { Section } from "../ui/section.tsx";
import { useConfigForm } from "./use-config-form.ts";

const MODES: Option[] = [
  ["", "None"],
  ["lightweight", "Risky ones"],
  ["full", "All"],
];

export function Advisor({ config }: { config: unknown }): ReactNode {
  const form = useConfigForm(config);
  return (
    <Section title="Advisor" text="A second model that can warn of a call or reject it, and can allow nothing.">
      <Form className="card padded" submit="Save" onSubmit={form.save}>
        <div className="field-row">
          <SelectField label="Calls that it reviews" options={MODES} {...form.text("advisor.mode")} />
          <Field label="Its model" placeholder="The thread's own" {...form.text("advisor.model")} />
        </div>
      </Form>
    </Section>
  );
}
