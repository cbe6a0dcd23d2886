// Remembers where a WebSocket failed while HTTP worked, so that the next runs do not wait for it again.
import { join } from "node:path";
import { readJsonFile } from "@codex/config";
import { replaceFile } from "@codex/host";
import { lazy, tryOr } from "@codex/protocol";
import * as z from "zod";

const REMEMBER_MS = 60 * 60_000;

const BlockedFile = lazy(() => z.object({ version: z.literal(1), until: z.record(z.string(), z.number()) }));

function fileIn(codexHome: string): string {
  return join(codexHome, "cache", "blocked-websockets.json");
}

function readBlocked(codexHome: string): Record<string, number> {
  // It is only a cache, so a damaged file counts as empty.
  return tryOr(() => readJsonFile(fileIn(codexHome), BlockedFile()), null)?.until ?? {};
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
