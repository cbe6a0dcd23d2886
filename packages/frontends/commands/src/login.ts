import { type AppServerClient, openInBrowser } from "@codex/app-server-client";
import { accountText, replacementQuestion, startSignIn } from "@codex/ui-model";
import { decodeText, type Result, UserError } from "@codex/protocol";
import { confirm } from "./confirm.ts";
import { print, printJson, printTable, tell } from "./output.ts";

const MAX_INPUT_BYTES = 64 * 1024;

interface Target {
  provider?: string;
  account?: string;
}

async function readKey(): Promise<string> {
  if (process.stdin.isTTY) {
    throw new UserError(
      "Pipe the key in, as in: printenv MY_KEY | codex login --with-api-key. Or use /login in the chat.",
    );
  }
  let input = Buffer.alloc(0);
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    input = Buffer.concat([input, chunk]);
    if (input.length > MAX_INPUT_BYTES) throw new UserError("Standard input is far too long for an API key.");
  }
  return decodeText(input);
}

/** Scripts store keys offline and replace them, so a piped key is tried only with `check`, and nothing is asked. */
export async function loginWithKey(client: AppServerClient, options: Target & { check?: boolean }): Promise<void> {
  const { provider = "openai", account, check } = options;
  const apiKey = await readKey();
  if (check) {
    const { fault, storesKey } = await client.request("modelProvider/setup/check", { provider, key: apiKey });
    if (fault) throw new UserError(`${fault.message}\nNothing was stored. Without --check, the key is stored untried.`);
    if (!storesKey) throw new UserError("Standard input holds no key. Pipe the key itself, not a variable's name.");
    await client.request("modelProvider/setup/save", { provider, account, key: apiKey });
  } else await client.request("account/login/start", { type: "apiKey", apiKey, provider, account });
  tell(`Stored the key for ${provider}${account ? ` as ${account}` : ""}.`);
  if (!check && process.stderr.isTTY) tell("It has not been tried. codex doctor does that.");
}

/** The provider that a sign-in would be for, or null if it has none. */
export async function signInTarget(client: AppServerClient, { provider }: Target): Promise<string | null> {
  const { config } = await client.request("config/read", { includeOrigins: false });
  const { providers } = await client.request("account/list", {});
  const wanted = provider ? [provider] : [config.model_provider, "openai"];
  const offering = providers.filter((each) => each.hasBrowserSignIn).map(({ id }) => id);
  return wanted.flatMap((id) => offering.filter((each) => each === id))[0] ?? null;
}

export async function signIn(client: AppServerClient, options: Target & { deviceAuth?: boolean }): Promise<void> {
  const { provider, account, deviceAuth } = options;
  const question =
    process.stdin.isTTY &&
    (await replacementQuestion(client, { provider: await signInTarget(client, options), account }));
  if (question && !(await confirm(question))) throw new UserError("The stored login was kept.");
  const type = deviceAuth ? "chatgptDeviceCode" : "chatgpt";
  const { url, userCode, failure } = await startSignIn(client, { type, provider, account });
  if (userCode === null) {
    tell(`Sign in on this page:\n\n  ${url}\n\nIf this machine has no browser, press Ctrl-C and add --device-auth.`);
    openInBrowser(url);
  } else {
    tell(`Open this page on any device:\n\n  ${url}\n\nand enter the code ${userCode}`);
  }
  const reason = await failure;
  if (reason !== null) throw new UserError(reason);
  tell("Signed in.");
}

/** An account may outlive its provider's entry in the config. */
async function accountsOf(client: AppServerClient, provider: string | undefined): Promise<Result<"account/list">> {
  const all = await client.request("account/list", {});
  if (provider === undefined) return all;
  const accounts = all.accounts.filter((each) => each.provider === provider);
  const providers = all.providers.filter(({ id }) => id === provider);
  if (accounts.length + providers.length > 0) return { accounts, providers };
  throw new UserError(
    `There is no provider "${provider}". Choose one of ${all.providers.map(({ id }) => id).join(", ")}.`,
  );
}

/** Succeeds if an account is stored and active. A key in the environment is shown, but is no login. */
export async function loginStatus(client: AppServerClient, { provider }: Target): Promise<number> {
  const { accounts, providers } = await accountsOf(client, provider);
  const active = accounts.filter((each) => each.active);
  for (const each of active) print(`Logged in to ${each.provider} (${each.name}) with ${accountText(each)}.`);
  if (active.length === 0) print("Not logged in.");
  for (const { id, keyOverride } of providers) {
    if (keyOverride) print(`${id} uses the key in ${keyOverride}, which comes before any login.`);
  }
  return active.length > 0 ? 0 : 1;
}

export async function listLogins(client: AppServerClient, options: Target & { json?: boolean }): Promise<void> {
  const { accounts } = await accountsOf(client, options.provider);
  if (options.json) printJson(accounts);
  else if (accounts.length === 0) tell("No account is stored.");
  else printTable(accounts.map((each) => [each.active ? "*" : " ", each.provider, each.name, accountText(each)]));
}

export async function useAccount(client: AppServerClient, account: string, { provider }: Target): Promise<void> {
  const chosen = await client.request("account/use", { account, provider });
  tell(`${chosen.provider} now uses the account ${chosen.name}.`);
}

export async function removeProvider(client: AppServerClient, { provider, account }: Target): Promise<void> {
  if (provider === undefined || account !== undefined)
    throw new UserError("--remove-provider needs --provider, and takes no --account.");
  const { warnings } = await client.request("modelProvider/remove", { provider });
  tell(`Removed the provider ${provider}.`);
  for (const warning of warnings) tell(`warning: ${warning}`);
}

export async function logout(client: AppServerClient, options: Target & { all?: boolean }): Promise<void> {
  const { provider, account, all } = options;
  const { removed, warnings } = await client.request("account/remove", { provider, account, all });
  for (const each of removed) tell(`Logged out of ${each.provider} (${each.name}).`);
  for (const warning of warnings) tell(`warning: ${warning}`);
  if (removed.length > 0) return;
  const { accounts } = await accountsOf(client, provider);
  if (account !== undefined)
    throw new UserError(`There is no such account. See codex login list, and name its --provider.`);
  const others = accounts.map((each) => `${each.provider} (${each.name})`).join(", ");
  tell(others ? `Nothing was removed. Choose with --provider, --account or --all from: ${others}.` : "Not logged in.");
}
