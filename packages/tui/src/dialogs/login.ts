// The dialogs of a login. Each returns false if the user backed out.
import { openInBrowser } from "@codex/app-server-client";
import { type SignInRequest, startSignIn } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import { UserError } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { wrap } from "../text/layout.ts";
import { Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

export interface LoginTarget {
  provider: string;
  /** The provider's name for people. */
  label: string;
  account?: string;
}

export async function askForKey(
  chat: ChatWith<"client" | "dialogs">,
  { provider, label, account }: LoginTarget,
): Promise<boolean> {
  const apiKey = await chat.dialogs.show(new TextPrompt({ title: `Paste your ${label} API key`, secret: true }));
  if (apiKey !== null) await chat.client.request("account/login/start", { type: "apiKey", apiKey, provider, account });
  return apiKey !== null;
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
  chat: ChatWith<"client" | "dialogs">,
  type: SignInRequest["type"],
  { provider, label, account }: LoginTarget,
): Promise<boolean> {
  const pending = await startSignIn(chat.client, { type, provider, account });
  const { url, userCode } = pending;
  if (userCode === null) openInBrowser(url);
  const text = userCode === null ? `Sign in on this page:\n${url}` : `Open ${url} and enter the code ${userCode}`;
  const isCancelled = !(await waitForSignIn(chat, label, text, pending.failure));
  if (isCancelled) await pending.cancel();
  const reason = await pending.failure;
  if (reason !== null && !isCancelled) throw new UserError(reason);
  return reason === null;
}

export async function askForLogin(
  chat: ChatWith<"client" | "dialogs">,
  target: LoginTarget,
  { hasIssuer, hasBrowserSignIn }: { hasIssuer: boolean; hasBrowserSignIn: boolean },
): Promise<boolean> {
  if (!hasBrowserSignIn) return askForKey(chat, target);
  const choices = [
    { label: "In the browser", value: () => signIn(chat, "chatgpt", target) },
    ...(hasIssuer
      ? [{ label: "With a code", detail: "on any device", value: () => signIn(chat, "chatgptDeviceCode", target) }]
      : []),
    { label: "With an API key", value: () => askForKey(chat, target) },
  ];
  const logIn = await chat.dialogs.show(new Select({ title: `Log in to ${target.label}`, choices }));
  return logIn ? logIn() : false;
}
