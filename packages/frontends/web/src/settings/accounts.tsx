import { accountText, replacementQuestion, type SignInRequest, startSignIn } from "@codex/ui-model";
import type { Result, StoredAccount } from "@codex/protocol";
import type { ReactNode } from "react";
import { currentClient, request } from "../connection/connection.ts";
import { change } from "../connection/use-query.ts";
import { notify } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { showForm } from "../ui/dialog.tsx";
import { Field, SelectField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Badge } from "../ui/status.tsx";
import { RemoveButton } from "./remove-button.tsx";
import { showSetupForm } from "./setup-form.tsx";
import { awaitSignIn } from "./sign-in-dialog.tsx";

type Listing = Result<"account/list">;
type Provider = Listing["providers"][number];

function askForKey(providers: Provider[]): void {
  showSetupForm({
    title: "Add an API key",
    submit: "Store the key",
    needsKey: true,
    fields: (
      <>
        <SelectField label="Provider" name="provider" options={providers.map(({ id, name }) => [id, name])} />
        <Field label="Account name" name="account" hint="Only needed for a second account with one provider." />
      </>
    ),
    setupOf(values) {
      return { provider: values.text("provider"), account: values.text("account") || null };
    },
  });
}

function signIn({ id, name }: Provider, type: SignInRequest["type"]): void {
  const start = (): void =>
    change(async () => {
      const pending = await startSignIn(currentClient(), { type, provider: id });
      await awaitSignIn(name, { ...pending, cancel: () => pending.cancel() });
    });
  change(async () => {
    const question = await replacementQuestion(currentClient(), { provider: id });
    if (question === null) return start();
    showForm({
      title: `Sign in to ${name} again`,
      submit: "Replace it",
      fields: <p>{question}</p>,
      onSubmit: async () => start(),
    });
  });
}

/** `override` is a variable or a config key whose key is sent whatever is stored. */
function Account({ account, override }: { account: StoredAccount; override?: string | null }): ReactNode {
  const target = { provider: account.provider, account: account.name };
  const title = `${account.provider} (${account.name})`;
  const remove = async (): Promise<void> => {
    const { warnings } = await request("account/remove", target);
    for (const warning of warnings) notify("warning", warning);
  };
  return (
    <Entry
      title={title}
      badge={account.active && !override && <Badge>in use</Badge>}
      text={`Has ${accountText(account)}.${override ? ` The key in ${override} is used in its place.` : ""}`}
    >
      {!account.active && <Button label="Use it" onClick={() => change(() => request("account/use", target))} />}
      <RemoveButton name={title} effect="Its key or sign-in is deleted." remove={remove} />
    </Entry>
  );
}

export function Accounts({ accounts, providers }: Listing): ReactNode {
  const add = <Button label="Add an API key" onClick={() => askForKey(providers)} />;
  const stored = accounts.map((account) => (
    <Account
      key={`${account.provider} ${account.name}`}
      account={account}
      override={providers.find(({ id }) => id === account.provider)?.keyOverride}
    />
  ));
  const signIns = providers
    .filter(({ hasBrowserSignIn }) => hasBrowserSignIn)
    .map((provider) => (
      <Entry
        key={provider.id}
        title={provider.name}
        text={`Offers a sign-in.${provider.hasIssuer ? " On a remote machine, use a code." : ""}`}
      >
        {provider.hasIssuer && <Button label="Use a code" onClick={() => signIn(provider, "chatgptDeviceCode")} />}
        <Button label="Sign in" onClick={() => signIn(provider, "chatgpt")} />
      </Entry>
    ));
  return (
    <Section title="Accounts" text="Keys are stored on the server's machine, and never shown again." actions={add}>
      <List nothing="No key or sign-in is stored.">{[...stored, ...signIns]}</List>
    </Section>
  );
}
