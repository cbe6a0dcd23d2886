// Turns what went wrong into a message for the user, and decides whether to retry.
import type { IncomingHttpHeaders } from "node:http";
import { refusedKeyAdvice } from "@codex/auth";
import { proxyFor } from "@codex/host";
import { adviceOn, errorCode, errorMessage, isRecord, lazy, parseJson, UserError } from "@codex/protocol";
import * as z from "zod";
import { displayUrl, type Endpoint, redact } from "./endpoint.ts";
import { ModelError, type ModelErrorDetails, NO_REASON } from "./model-error.ts";
import { isOverflow, namedWindow } from "./overflow.ts";

const MAX_REASON_LENGTH = 1000;
const OVERFLOW_ADVICE = "Start a new thread, or choose a model with a larger window.";

/** Beyond this wait, a rate limit is reported like a spent quota. */
const MAX_RETRY_AFTER_MS = 10 * 60_000;

const ErrorBody = lazy(() =>
  z.object({
    message: z.string().optional().catch(undefined),
    Message: z.string().optional().catch(undefined),
    param: z.string().optional().catch(undefined),
    detail: z.string().optional().catch(undefined),
    code: z.union([z.string(), z.number()]).optional().catch(undefined),
    type: z.string().optional().catch(undefined),
    // OpenRouter's message says only that the provider behind it failed. This field holds that provider's answer.
    metadata: z.object({ raw: z.string() }).optional().catch(undefined),
    resets_at: z.number().optional().catch(undefined),
    resets_in_seconds: z.number().optional().catch(undefined),
  }),
);

export interface ProviderReply {
  /** Unset for an error in the middle of a stream. */
  status?: number;
  headers?: IncomingHttpHeaders;
  /** JSON that holds `error`, the error itself, or plain text. */
  body: unknown;
}

interface ParsedError {
  status: number | undefined;
  /** The provider's code and type, to match on. */
  codes: string;
  reason: string;
  waitMs: number | undefined;
}

function retryAfterMs(headers: IncomingHttpHeaders, reason: string): number | undefined {
  const exact = Number(headers["retry-after-ms"]);
  if (exact >= 0) return exact;
  const header = headers["retry-after"];
  if (header) {
    const wait = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
    if (Number.isFinite(wait)) return Math.max(0, wait);
  }
  const [, amount, unit] = /(?:try again|retry) in (\d+(?:\.\d+)?)\s*(ms|s)/i.exec(reason) ?? [];
  return amount ? Number(amount) * (unit === "ms" ? 1 : 1000) : undefined;
}

function asText(value: unknown): string {
  if (value == null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

function parseError({ status, headers = {}, body: sent }: ProviderReply): ParsedError {
  // Gemini wraps its error in a list.
  const body: unknown = Array.isArray(sent) ? sent[0] : sent;
  const inner = isRecord(body) && "error" in body ? body.error : body;
  const error = ErrorBody().safeParse(inner).data ?? {};
  const said = error.message ?? error.Message ?? error.detail ?? asText(inner);
  // OpenAI may name the field at fault only here.
  const text = error.param && !said.includes(error.param) ? `${said} (${error.param})` : said;
  const raw = error.metadata?.raw;
  const upstream = raw ? `: ${parseError({ body: parseJson(raw) ?? raw }).reason}` : "";
  const reason = (text + upstream).replaceAll(/\s+/g, " ").trim();
  const resetSeconds = error.resets_in_seconds ?? (error.resets_at && error.resets_at - Date.now() / 1000);
  const statusInBody = typeof error.code === "number" && error.code >= 400 && error.code < 600 ? error.code : undefined;
  return {
    status: status ?? statusInBody,
    codes: `${error.code ?? ""} ${error.type ?? ""}`,
    reason,
    waitMs: resetSeconds ? resetSeconds * 1000 : retryAfterMs(headers, reason),
  };
}

function resetAdvice(waitMs: number | undefined): string {
  if (waitMs === undefined) return "Check your plan and billing with the provider.";
  return `The limit resets at ${new Date(Date.now() + waitMs).toLocaleString()}.`;
}

function credentialsAdvice({ key, provider }: Endpoint): string {
  if (key) return refusedKeyAdvice(key);
  if (provider.cloud) return "Check that your cloud credentials are current, and that they may use this model.";
  return `No key was sent: set model_providers.${provider.id}.env_key.`;
}

function classify(parsed: ParsedError, endpoint: Endpoint): ModelErrorDetails & { advice?: string } {
  const { status, codes, reason, waitMs } = parsed;
  const isHosted = endpoint.provider.catalogSection !== undefined;
  if (
    /insufficient_quota|usage_limit|spend_limit|billing/.test(codes) ||
    status === 402 ||
    /credit balance|insufficient balance/i.test(reason)
  ) {
    return { info: "usageLimitExceeded", resetsInMs: waitMs, advice: resetAdvice(waitMs) };
  }
  const isThrottled = status === 429 || /rate_limit|throttling/i.test(codes);
  const mayBeOverflow = !isThrottled && status !== 401 && status !== 403 && isOverflow(reason);
  if (/context_length|context_size/.test(codes) || status === 413 || mayBeOverflow) {
    return { info: "contextWindowExceeded", contextWindow: namedWindow(reason), advice: OVERFLOW_ADVICE };
  }
  if (isThrottled) {
    // OpenAI's words for one request that has more tokens than the account may send in a minute. Waiting cannot help.
    if (/^request too large for/i.test(reason))
      return { info: "rateLimitExceeded", advice: "Raise that limit with the provider, or choose another model." };
    if (waitMs !== undefined && waitMs > MAX_RETRY_AFTER_MS)
      return { info: "rateLimitExceeded", resetsInMs: waitMs, advice: resetAdvice(waitMs) };
    return {
      info: "rateLimitExceeded",
      retry: "stream",
      retryAfterMs: waitMs,
      mayLast: isHosted && waitMs === undefined,
    };
  }
  // Gemini and xAI answer a wrong key with 400.
  if (status === 401 || status === 403 || /api key (not valid|expired)|incorrect api key/i.test(reason)) {
    return { info: "unauthorized", advice: credentialsAdvice(endpoint), ...(status === 401 && { isKeyRefused: true }) };
  }
  if (/model_not_found/.test(codes) || (status === 404 && /^models?\b/i.test(reason))) {
    return { info: "modelNotFound", advice: adviceOn("otherModel") };
  }
  if (/does not support tools/.test(reason)) return { info: "badRequest", advice: adviceOn("modelWithTools") };
  if (status === 404 || (status !== undefined && status < 400)) {
    return {
      info: "badRequest",
      isWrongPath: true,
      advice: `Check the model's name, and base_url and wire_api for ${displayUrl(endpoint)}.`,
    };
  }
  const retryAfter = waitMs === undefined ? undefined : Math.min(waitMs, MAX_RETRY_AFTER_MS);
  const isOverloaded = status === 529 || /overloaded_error|serviceUnavailable/.test(codes);
  if (status === 503 || isOverloaded)
    return { info: "serverOverloaded", retry: "request", retryAfterMs: retryAfter, mayLast: isOverloaded || isHosted };
  if (status === undefined)
    return /invalid|policy|validation/.test(codes)
      ? { info: "badRequest" }
      : { info: "internalServerError", retry: "stream" };
  if (status >= 500 || status === 408)
    return { info: "internalServerError", retry: "request", retryAfterMs: retryAfter };
  return { info: "badRequest" };
}

/** The provider answered with an error. */
export function providerFailure(reply: ProviderReply, endpoint: Endpoint): ModelError {
  const parsed = parseError(reply);
  const { advice, ...details } = classify(parsed, endpoint);
  const reason = redact(parsed.reason, endpoint).slice(0, MAX_REASON_LENGTH) || NO_REASON;
  const sentence = /[.?!]$/.test(reason) ? reason : `${reason}.`;
  const what = parsed.status === undefined ? "reported an error" : `answered ${parsed.status}`;
  return new ModelError(`${endpoint.provider.name} ${what}: ${sentence}${advice ? ` ${advice}` : ""}`, {
    ...details,
    reason,
  });
}

/** No reply came. */
export function connectionFailure(error: unknown, endpoint: Endpoint): ModelError {
  const info = { httpConnectionFailed: { httpStatusCode: null } };
  if (error instanceof UserError) return new ModelError(error.message, { info });
  const code = errorCode(error) ?? "";
  const via = proxyFor(endpoint.url) ? " through the proxy" : "";
  const start = `Cannot reach ${displayUrl(endpoint)}${via} (${errorMessage(error).trim() || code}).`;
  if (/CERT|SIGNATURE|ISSUER/.test(code)) {
    return new ModelError(`${start} To trust its certificate, name a PEM file in SSL_CERT_FILE.`, { info });
  }
  return new ModelError(`${start} Check the address, the network and that the server runs.`, {
    info,
    retry: "request",
  });
}

/** A reply began and did not finish. */
export function streamFailure(what: string): ModelError {
  return new ModelError(what, { info: { responseStreamDisconnected: { httpStatusCode: null } }, retry: "stream" });
}

export function cutFailure({ provider }: Endpoint): ModelError {
  return streamFailure(`The reply from ${provider.name} ended before it was complete.`);
}

export function brokenOffFailure({ provider }: Endpoint, reason: string): ModelError {
  return streamFailure(`${provider.name} broke off its reply (${reason}).`);
}

export function malformedFailure({ provider }: Endpoint): ModelError {
  return streamFailure(`${provider.name} sent a malformed reply.`);
}

export function silenceFailure({ provider }: Endpoint): ModelError {
  const seconds = provider.idleTimeoutMs / 1000;
  return streamFailure(
    `${provider.name} sent nothing for ${seconds} s. For a slow model, raise stream_idle_timeout_ms.`,
  );
}

/** The provider withheld the reply, so none of its calls may run. */
export function refusalFailure({ provider }: Endpoint, reason: string | null | undefined): ModelError {
  const why = reason ? `: ${reason.slice(0, MAX_REASON_LENGTH).replace(/\.$/, "")}` : "";
  return new ModelError(`${provider.name} refused to answer${why}. Ask in another way, or choose another model.`, {
    info: "other",
    isRefusal: true,
  });
}

export function filledWindowFailure(): ModelError {
  return new ModelError("The reply filled the model's context window.", { info: "contextWindowExceeded" });
}

/** The model stopped early for a reason that another attempt would meet again. */
export function stoppedEarlyFailure(reason: string): ModelError {
  return new ModelError(`The model's reply was cut off (${reason}). Ask for less at once, or tell it to go on.`, {
    info: "other",
    ...(/^(length|max_(output_)?tokens)/.test(reason) && { isCut: true }),
  });
}
