import { type ReactNode, useState } from "react";
import { request } from "../connection/connection.ts";
import { type Option, SelectField } from "../ui/form.tsx";
import { AddressField, showSetupForm } from "./setup-form.tsx";

const ANOTHER_SERVER = "";
/** These run where the user put them. */
const WITH_ADDRESS = [ANOTHER_SERVER, "azure", "ollama", "lmstudio"];

function ProviderFields({ options }: { options: Option[] }): ReactNode {
  const [provider, setProvider] = useState("openai");
  const isNew = provider === ANOTHER_SERVER;
  return (
    <>
      <SelectField
        label="Provider"
        name="provider"
        options={[...options, [ANOTHER_SERVER, "Another server"]]}
        value={provider}
        onChange={({ target }) => setProvider(target.value)}
        hint="A ChatGPT plan is used if OpenAI's Codex CLI is signed in on the server's machine."
      />
      {WITH_ADDRESS.includes(provider) && (
        <AddressField placeholder={isNew ? "http://localhost:8080/v1" : "The usual one"} required={isNew} />
      )}
    </>
  );
}

export async function askForFirstModel(): Promise<void> {
  const { providers } = await request("account/list", {});
  showSetupForm({
    title: "Set up a model",
    submit: "Try it and save",
    fields: <ProviderFields options={providers.map(({ id, name }) => [id, name])} />,
    setupOf: (values) => ({ provider: values.text("provider"), address: values.text("address"), makesDefault: true }),
  });
}
