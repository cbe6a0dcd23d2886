import type { LoadedConfig } from "@codex/config";

/** A file or folder that a plugin brings to another capability. */
export interface Contribution {
  pluginId: string;
  pluginName: string;
  /** The plugin's folder, which `path` is inside. */
  root: string;
  path: string;
  /** For a part that is written in the manifest itself, which `path` then is. */
  inline?: unknown;
  /** True for a plugin whose manifest is Claude Code's, and whose hooks and commands follow its formats. */
  isForClaude: boolean;
  /** What the plugin's programs get in their environment. */
  variables: Record<string, string>;
}

export type Contributions = (loaded: LoadedConfig) => Contribution[];

/** A thread's config, with the switches that the user has changed since it was opened. */
export type CurrentConfig = (loaded: LoadedConfig) => Promise<LoadedConfig>;
