// The keys for skills, hooks and plugins.
import { lazy, PLUGIN_PARTS } from "@codex/protocol";
import * as z from "zod";
import { choice, flag, list, text } from "./fields.ts";

export const SkillsConfig = lazy(() =>
  z
    .object({
      extra_roots: list("More folders in which skills are found."),
      config: z
        .array(z.object({ name: z.string().optional(), path: z.string().optional(), enabled: z.boolean() }))
        .describe("Entries with `enabled`, and a skill's `name` or `path`. The last one that matches counts."),
      catalogs: list("Git URLs and folders in which `codex skills add NAME` looks."),
      max_list_bytes: z
        .number()
        .int()
        .min(500)
        .describe("The most bytes for the list of skills in the prompt. Default 6000."),
    })
    .partial(),
);

/** The hooks check their own entries, so that a broken one stops nothing else. */
export const HooksConfig = lazy(() =>
  z.unknown().describe("Hooks, by event. The table `state` records which hooks are trusted."),
);

export const PluginConfig = lazy(() =>
  z
    .object({
      enabled: flag("False switches the plugin off."),
      disabled_parts: z
        .array(choice(z.enum(PLUGIN_PARTS), ""))
        .describe("Any of `skills`, `prompts`, `agents`, `hooks`, `tools` and `mcp`."),
      mcp_servers: z
        .record(z.string(), z.unknown())
        .describe("Settings for the plugin's MCP servers, by server name, such as `enabled`."),
    })
    .partial(),
);

export const MarketplaceConfig = lazy(() =>
  z
    .object({
      source_type: text("`local` or `git`."),
      source: text("A folder, a marketplace file or a Git URL."),
      ref: text("The branch, tag or commit."),
      sparse_paths: list("The only paths to check out."),
      last_updated: z.unknown().describe("When it was last fetched."),
      last_revision: text("The commit that was last fetched."),
    })
    .partial(),
);
