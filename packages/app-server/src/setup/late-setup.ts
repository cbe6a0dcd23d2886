import { findApiKey } from "@codex/auth";
import type { CodexThread, Services } from "@codex/core";
import { chooseModel, configuredModel, type Provider } from "@codex/models";
import { isToolCall, UserError } from "@codex/protocol";
import { configAt } from "../handlers/config.ts";

function lacksCredentials(provider: Provider, { codexHome, env }: Services): boolean {
  try {
    findApiKey(provider, codexHome, env);
    return false;
  } catch (error) {
    if (error instanceof UserError) return true;
    throw error;
  }
}

/**
 * Moves a thread that was begun before any model was set up to the one that a new thread would get now.
 * One that a model has answered, or whose model the user named, never changes its provider unasked.
 */
export async function followLateSetup(thread: CodexThread, services: Services): Promise<void> {
  const { cwd, provider, isModelNamed } = thread.settings;
  const wasAnswered = thread.history.items.some(
    (item) => isToolCall(item) || (item.type === "message" && item.role === "assistant"),
  );
  if (isModelNamed || wasAnswered || thread.activeTurn || !lacksCredentials(provider, services)) return;
  const { config } = await configAt(cwd, services);
  const choice = await chooseModel(configuredModel(config, cwd, services.env), config, services);
  if (choice.provider.id === provider.id || lacksCredentials(choice.provider, services)) return;
  const { loaded } = thread.setup;
  const providers = { ...loaded.config.model_providers, ...config.model_providers };
  thread.reconfigure({
    ...thread.setup,
    loaded: { ...loaded, config: { ...loaded.config, model_providers: providers } },
  });
  await thread.updateSettings({ modelProvider: choice.provider.id, model: choice.model });
}
