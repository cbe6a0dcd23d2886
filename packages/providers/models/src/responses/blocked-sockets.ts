// Remembers where a WebSocket failed while HTTP worked, so that the next runs do not wait for it again.
import { join } from "node:path";
import { readOptionalText } from "@codex/config";
import { replaceFile } from "@codex/host";
import { lazy, parseJson } from "@codex/protocol";
import * as z from "zod";

const REMEMBER_MS = 60 * 60_000;

const BlockedFile = lazy(() => z.object({ version: z.literal(1), until: z.record(z.string(), z.number()) }));

function fileIn(codexHome: string): string {
  return join(codexHome, "cache", "blocked-websockets.json");
}

function readBlocked(codexHome: string): Record<string, number> {
  try {
    const text = readOptionalText(fileIn(codexHome));
    return text === null ? {} : BlockedFile().parse(parseJson(text)).until;
  } catch {
    return {}; // It is only a cache.
  }
}

export function isSocketBlocked(codexHome: string, address: string): boolean {
  return (readBlocked(codexHome)[address] ?? 0) > Date.now();
}

export function rememberBlockedSocket(codexHome: string, address: string): void {
  const current = Object.entries(readBlocked(codexHome)).filter(([, until]) => until > Date.now());
  const until = { ...Object.fromEntries(current), [address]: Date.now() + REMEMBER_MS };
  try {
    replaceFile(fileIn(codexHome), JSON.stringify({ version: 1, until }));
  } catch {
    // The next run tries the socket again, which costs only time.
  }
}
