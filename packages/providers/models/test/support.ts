import { asker, tempFolder } from "@codex/testkit";
import { connect } from "../src/index.ts";
import { resolveProvider } from "../src/providers.ts";

export const WIRES = {
  "Responses over SSE": { wire_api: "responses" },
  "Responses over WebSocket": { wire_api: "responses", supports_websockets: true },
  "Chat Completions": { wire_api: "chat" },
};

export function providerAt(url, settings = {}) {
  return resolveProvider("test", { model_providers: { test: { name: "Test", base_url: url, ...settings } } }, {});
}

/** A connection that is closed when the test ends. `ask` makes one request over it. */
export async function open(provider, { env = {}, codexHome = tempFolder(), ...options } = {}) {
  const connection = await connect(provider, { codexHome, env, ...options });
  return { connection, ask: asker(connection) };
}

export async function askOnce(url, settings = {}, changes = {}, options = {}) {
  return (await open(providerAt(url, settings), options)).ask(changes);
}
