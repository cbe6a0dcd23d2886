import { loadConfig, type LoadedConfig } from "@codex/config";
import type { Services } from "@codex/core";
import type { Handlers } from "../handler.ts";

/** The config that a thread started in `cwd` would get. */
export function configAt(cwd: string | null | undefined, { codexHome, flags }: Services): Promise<LoadedConfig> {
  return loadConfig({ codexHome, flags, cwd: cwd ?? process.cwd() });
}

export const configHandlers = {
  async "config/read"({ cwd }, { services }) {
    return { config: (await configAt(cwd, services)).config };
  },
} satisfies Partial<Handlers>;
