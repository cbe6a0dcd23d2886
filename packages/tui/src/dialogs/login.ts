// The dialogs of a login. Each returns what was saved, or null if the user backed out.
import { openInBrowser } from "@codex/app-server-client";
import { replacementQuestion, type SignInRequest, startSignIn } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import { type ProviderSetup, UserError } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { wrap } from "../text/layout.ts";
import { confirm } from "./confirm.ts";
import { type SetupChat, setUpProvider } from "./provider-setup.ts";
import { Select } from "./select.ts";

export interface LoginTarget {
  provider: string;
  /** The provider's name for people. */
  label: string;
  account?: string;
  /** New threads are to use this provider, with its usual model. */
  makesDefault?: boolean;
}

export async function askForKey(
  chat: SetupChat,
  { provider, label, account, makesDefault }: LoginTarget,
): Promise<ProviderSetup | null> {
  return setUpProvider(chat, { label, setup: { provider, account, makesDefault }, fields: ["key"] });
}

/** Shows `text` until the sign-in has ended. False if the user cancels first. */
export async function waitForSignIn(
  chat: ChatWith<"dialogs">,
  name: string,
  text: string,
  end: Promise<unknown>,
): Promise<boolean> {
  const waiting = new Select({
    title: `Waiting for your sign-in to ${name}`,
    body: ({ width }) => wrap(plainText(text), width),
    choices: [{ label: "Cancel", value: true }],
  });
  const ended = new AbortController();
  void end.then(() => ended.abort());
  await chat.dialogs.show(waiting, { withdrawn: ended.signal });
  return ended.signal.aborted;
}

async function signIn(
  chat: SetupChat,
  type: SignInRequest["type"],
  { provider, label, account, makesDefault }: LoginTarget,
): Promise<ProviderSetup | null> {
  const question = await replacementQuestion(chat.client, { provider, account });
  if (question && !(await confirm(chat, question))) return null;
  const pending = await startSignIn(chat.client, { type, provider, account });
  const { url, userCode } = pending;
  if (userCode === null) openInBrowser(url);
  const text = userCode === null ? `Sign in on this page:\n${url}` : `Open ${url} and enter the code ${userCode}`;
  const isCancelled = !(await waitForSignIn(chat, label, text, pending.failure));
  if (isCancelled) await pending.cancel();
  const reason = await pending.failure;
  if (reason !== null && !isCancelled) throw new UserError(reason);
  if (reason !== null) return null;
  return makesDefault ? setUpProvider(chat, { label, setup: { provider, makesDefault }, fields: [] }) : { provider };
}

export async function askForLogin(
  chat: SetupChat,
  target: LoginTarget,
  { hasIssuer, hasBrowserSignIn }: { hasIssuer: boolean; hasBrowserSignIn: boolean },
): Promise<ProviderSetup | null> {
  if (!hasBrowserSignIn) return askForKey(chat, target);
  const choices = [
    { label: "In the browser", value: () => signIn(chat, "chatgpt", target) },
    ...(hasIssuer
      ? [{ label: "With a code", detail: "on any device", value: () => signIn(chat, "chatgptDeviceCode", target) }]
      : []),
    { label: "With an API key", value: () => askForKey(chat, target) },
  ];
  for (;;) {
    const logIn = await chat.dialogs.show(new Select({ title: `Log in to ${target.label}`, choices }));
    const saved = logIn && (await logIn());
    if (saved || !logIn) return saved;
  }
}
