// Signing in from an editor.
import type * as acp from "@agentclientprotocol/sdk";
import type { AppServerClient } from "@codex/app-server-client";
import { type Params, UserError } from "@codex/protocol";
import { accountText } from "@codex/ui-model";
import { RequestError } from "./sdk.lazy.ts";

/** The error code at which an editor offers to sign in. */
const AUTH_REQUIRED = -32_000;
const STATES = { present: "authenticated", missing: "unauthenticated", notNeeded: "not_required" } as const;

/** The editor adds `args` to the command that starts us, and runs that in a terminal. */
const IN_TERMINAL: acp.AuthMethod = {
  type: "terminal",
  id: "login",
  name: "Log in",
  description: "Choose a provider, and sign in or paste its key",
  args: ["--login"],
};

const STORED: acp.AuthMethod = {
  id: "stored",
  name: "Use the stored login",
  description: "First run codex acp --login in a terminal",
};

export function authRequired(reason: string): Error {
  return new RequestError(AUTH_REQUIRED, reason);
}

export function authMethods(editor: acp.ClientCapabilities): acp.AuthMethod[] {
  return [editor.auth?.terminal ? IN_TERMINAL : STORED];
}

/** The credentials of the provider that the command line or the config chooses. */
export class Auth {
  readonly #client: AppServerClient;
  readonly #chosen: Params<"account/status">;

  constructor(client: AppServerClient, { model, modelProvider }: Params<"account/status">) {
    this.#client = client;
    this.#chosen = { model, modelProvider };
  }

  /** Throws the error that asks for a sign-in, if the provider lacks credentials. */
  async require(chosen = this.#chosen): Promise<void> {
    const { credentials, problem } = await this.#client.request("account/status", chosen);
    if (credentials === "missing") throw authRequired(problem ?? STORED.name);
  }

  async authenticate({ methodId }: acp.AuthenticateRequest): Promise<void> {
    if (methodId !== STORED.id) throw new UserError(`authenticate takes the method "${STORED.id}", not "${methodId}".`);
    await this.require();
  }

  async status(): Promise<acp.AuthStatusResponse> {
    const { credentials } = await this.#client.request("account/status", this.#chosen);
    const { accounts } = await this.#client.request("account/list", {});
    return {
      state: STATES[credentials],
      accounts: accounts.map((account) => ({
        label: `${account.provider} (${account.name})`,
        description: accountText({ ...account, email: null }),
        email: account.email,
        active: account.active,
      })),
    };
  }

  async logout(): Promise<void> {
    const { provider } = await this.#client.request("account/status", this.#chosen);
    await this.#client.request("account/remove", { provider });
    const { providers } = await this.#client.request("account/list", {});
    const variable = providers.find(({ id }) => id === provider)?.keyOverride;
    if (variable) throw new UserError(`${provider} still uses the key in ${variable}. Unset that variable to log out.`);
  }
}
