import { type Infer, isRecord, lazy } from "@codex/protocol";
import * as z from "zod";
import { choice, count, flag, text } from "./fields.ts";

/** Codex CLI keeps this setting among the paths. It has no effect here, and so gets the usual warning. */
function withoutScanDepth(table: unknown): unknown {
  if (!isRecord(table)) return table;
  const { glob_scan_max_depth: _, ...paths } = table;
  return paths;
}

export const PermissionsConfig = lazy(() => {
  const access = choice(z.enum(["read", "write", "deny", "none"]), "`read`, `write` or `deny`.");
  const accessOrTable = z.union([access, z.record(z.string(), access)], 'expected "read", "write" or "deny"');
  return z
    .object({
      description: text("Shown where profiles are listed."),
      extends: text("The profile to start from: `:read-only`, `:workspace` or one of yours."),
      filesystem: z
        .preprocess(withoutScanDepth, z.record(z.string(), accessOrTable))
        .describe("`read`, `write` or `deny` by path, or a table of them by paths below that one."),
      workspace_roots: z
        .record(z.string(), flag("Whether the folder counts."))
        .describe("More folders that `:workspace_roots` stands for."),
      network: z
        .object({
          enabled: flag("Let commands use the network."),
          domains: z
            .record(z.string(), choice(z.enum(["allow", "deny"]), "`allow` or `deny`."))
            .describe("`allow` or `deny` by host. With this, only allowed hosts are reached."),
        })
        .partial(),
    })
    .partial();
});
export type PermissionsConfig = Infer<typeof PermissionsConfig>;

export const CheckpointsConfig = lazy(() =>
  z
    .object({
      enabled: flag("Record what each turn changes, so that it can be undone. Default true."),
      max_age_days: count("Forget checkpoints after this long. Default 14."),
      max_store_mb: count(
        "The size of the store. Past it, the largest project loses its oldest checkpoints. Default 2048.",
      ),
      max_file_mb: count("Copy a larger file only when it is about to be overwritten. Default 1."),
    })
    .partial(),
);
