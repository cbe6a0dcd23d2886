import type { ReactNode } from "react";
import { Field, Form, type Option, SelectField } from "../ui/form.tsx";
import { Section } from "../ui/section.tsx";
import { useConfigForm } from "./use-config-form.tsx";

const MODES: Option[] = [
  ["", "None"],
  ["lightweight", "Risky ones"],
  ["full", "All"],
];

export function Advisor({ config, cwd }: { config: unknown; cwd: string }): ReactNode {
  const form = useConfigForm("advisor", config, cwd);
  return (
    <Section title="Advisor" text="A second model that can warn of a call or reject it, and can allow nothing.">
      <Form {...form.props}>
        <div className="field-row">
          <SelectField label="Calls that it reviews" {...form.choice("advisor.mode", MODES)} />
          <Field label="Its model" {...form.text("advisor.model", "The thread's own")} />
        </div>
      </Form>
    </Section>
  );
}
