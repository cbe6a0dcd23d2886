// What a server offers. It is kept from one start to the next, so that no thread has to wait for it.
import { join } from "node:path";
import { readTextOrEmpty, replaceFile, sha256Hex } from "@codex/host";
import { type Infer, lazy, MAX_MESSAGE_BYTES, McpTool, parseJson } from "@codex/protocol";
import * as z from "zod";
import type { ServerSettings } from "./settings.ts";

const FORMAT_VERSION = 1;

const ServerListing = lazy(() =>
  z.object({ tools: z.array(McpTool()), instructions: z.string(), hasResources: z.boolean() }),
);
export type ServerListing = Infer<typeof ServerListing>;

const ListingFile = lazy(() => z.object({ version: z.literal(FORMAT_VERSION), offer: ServerListing() }));

export function listingPath(codexHome: string, { name, config, cwd }: ServerSettings): string {
  const { command, args, env, url, http_headers: headers } = config;
  const identity = JSON.stringify(url ? [name, url, headers] : [name, command, args, env, cwd]);
  return join(codexHome, "cache", "mcp-offers", `${sha256Hex(identity)}.json`);
}

/** Null if there is none that we can read. */
export function readListing(path: string): ServerListing | null {
  return ListingFile().safeParse(parseJson(readTextOrEmpty(path, MAX_MESSAGE_BYTES))).data?.offer ?? null;
}

export function saveListing(path: string, listing: ServerListing): void {
  try {
    replaceFile(path, JSON.stringify({ version: FORMAT_VERSION, offer: listing }));
  } catch {
    // Without the cache, the next start behaves like the first.
  }
}
