import { errorMessage, isRecord, UserError } from "@codex/protocol";

export const ISSUER_TIMEOUT_S = 20;
const MAX_REASON_LENGTH = 300;

/** Sends one request and follows no redirect. The caller supplies it, with the proxy and certificate settings of model requests. */
export type Send = (
  url: string,
  options: { method: string; headers: Record<string, string>; body?: string; signal?: AbortSignal },
) => Promise<Response>;

/** Tokens travel in the clear only within this machine. */
export function secureUrl(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : null;
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url?.hostname ?? "");
  if (url && (url.protocol === "https:" || (url.protocol === "http:" && isLoopback))) return url;
  throw new UserError(`A sign-in needs an https address, or an http one on this machine. "${address}" is neither.`);
}

function reasonOf(error: unknown): string {
  if (isRecord(error) && typeof error.error === "string") {
    return typeof error.error_description === "string" ? `${error.error}, ${error.error_description}` : error.error;
  }
  const cause = error instanceof Error ? error.cause : null;
  if (cause instanceof Response) return `the issuer answered ${cause.status}`;
  // A parser's message quotes the reply, which may hold new tokens.
  if (cause instanceof SyntaxError) return "the issuer's reply is not JSON";
  return cause instanceof Error ? reasonOf(cause) : errorMessage(error);
}

/** Why an exchange with an issuer failed, as a phrase. An issuer may repeat what it was sent, so `secrets` are taken out. */
export function issuerFault(error: unknown, secrets: (string | null)[] = []): string {
  let reason = reasonOf(error);
  for (const secret of secrets) if (secret) reason = reason.replaceAll(secret, "[hidden]");
  return reason.slice(0, MAX_REASON_LENGTH).replace(/\.$/, "");
}
