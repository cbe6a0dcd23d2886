import { connectChat } from "./chat/connection.ts";
import type { ProviderEnvironment } from "./endpoint.ts";
import type { ModelConnection } from "./model.ts";
import type { Provider } from "./providers.ts";
import { ResponsesConnection } from "./responses/connection.ts";
import { withRenewal } from "./token-renewal.ts";

export interface ConnectOptions extends ProviderEnvironment {
  contextWindow?: number;
  /** `@codex/embedded` builds on this package, so the app-server hands it in. */
  connectEmbedded: (options: ConnectOptions) => Promise<ModelConnection>;
}

async function connectWire(provider: Provider, options: ConnectOptions): Promise<ModelConnection> {
  switch (provider.wire) {
    case "responses":
      return new ResponsesConnection(provider, options);
    case "chat":
      return connectChat(provider, options);
    case "anthropic":
      return (await import("./anthropic/connection.ts")).connectAnthropic(provider, options);
    case "gemini":
      return (await import("./gemini/connection.ts")).connectGemini(provider, options);
    case "ollama":
      return (await import("./ollama/connection.ts")).connectOllama(provider, options);
    case "fake":
      return (await import("./fake.ts")).connectFake();
    case "embedded":
      return options.connectEmbedded(options);
  }
}

/** Makes a thread's connection. Nothing is sent until it is warmed or used. */
export async function connect(provider: Provider, options: ConnectOptions): Promise<ModelConnection> {
  const connection = await connectWire(provider, options);
  return provider.baseUrl === "" ? connection : withRenewal(connection, provider, options);
}
