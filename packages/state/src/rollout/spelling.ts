// Small differences between how the protocol and a rollout write the same value.
import { fileURLToPath, pathToFileURL } from "node:url";
import { ActionStatus, isRecord, lazy, tryOr } from "@codex/protocol";
import * as z from "zod";

export function toCamelCase(name: string): string {
  return name.replaceAll(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** Respells the keys of an object and of the objects in it. */
export function respellKeys(value: unknown, respell: (name: string) => string): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [respell(key), respellKeys(inner, respell)]));
}

export function toFileUrl(path: string): string {
  return pathToFileURL(path).href;
}

export function fromFileUrl(text: string): string {
  // Older rollouts hold the path itself.
  return tryOr(() => fileURLToPath(text), text);
}

export const StoredStatus = lazy(() => z.string().transform(toCamelCase).pipe(ActionStatus()).catch("completed"));

/** Ours. It marks a message or a command that was not the user's own. */
export const StoredOrigin = lazy(() => z.literal("goal").optional().catch(undefined));

/** Yields milliseconds. */
export const StoredDuration = lazy(() =>
  z
    .object({ secs: z.number(), nanos: z.number() })
    .transform(({ secs, nanos }) => Math.round(secs * 1000 + nanos / 1e6))
    .nullable()
    .catch(null),
);

export function storeDuration(ms: number | null): object | undefined {
  return ms === null ? undefined : { secs: Math.floor(ms / 1000), nanos: Math.floor((ms % 1000) * 1e6) };
}
