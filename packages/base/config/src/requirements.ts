// What an administrator requires. No setting, flag or variable of the user's changes which file is read.
import { dirname } from "node:path";
import { resolvePath } from "@codex/host";
import { explainIssues, type Infer, lazy, SandboxMode, UserError } from "@codex/protocol";
import * as z from "zod";
import { choice } from "./fields.ts";
import { readOptionalText } from "./files.ts";
import type { Config } from "./schema.ts";
import { formatKey } from "./tables.ts";
import { SearchMode } from "./search-schema.ts";
import { parseToml } from "./toml.ts";
import { unusedKeys } from "./unused-keys.ts";

const REQUIREMENTS_FILE = "/etc/codex/requirements.toml";

const RequirementsFile = lazy(() => {
  const someOf = <Word extends z.ZodType>(word: Word): z.ZodArray<z.ZodType<z.output<Word>>> =>
    z.array(choice(word, "")).min(1);
  const token = z.union([z.object({ token: z.string() }), z.object({ any_of: z.array(z.string()).min(1) })]);
  const rule = z.object({
    pattern: z.array(token).min(1),
    decision: choice(z.enum(["prompt", "forbidden"]), ""),
    justification: z.string().optional(),
  });
  return z
    .object({
      allowed_approval_policies: someOf(
        z.enum(["untrusted", "on-failure", "on-request", "never", "always", "granular"]),
      ),
      allowed_sandbox_modes: someOf(z.enum([...SandboxMode().options, "external-sandbox"])),
      allowed_permission_profiles: z.record(z.string(), z.boolean()),
      allowed_web_search_modes: z.array(choice(SearchMode(), "")),
      allowed_model_providers: z.array(z.string()),
      mcp_servers: z.record(
        z.string(),
        z.object({ identity: z.object({ command: z.unknown(), url: z.unknown() }).partial() }),
      ),
      features: z.record(z.string(), z.boolean()),
      allow_managed_hooks_only: z.boolean(),
      hooks: z.record(z.string(), z.unknown()),
      experimental_network: z
        .object({
          domains: z.record(z.string(), z.enum(["allow", "deny"])),
          allowed_domains: z.array(z.string()),
          denied_domains: z.array(z.string()),
          managed_allowed_domains_only: z.boolean(),
        })
        .partial(),
      rules: z.object({ prefix_rules: z.array(rule) }),
      permissions: z.object({ filesystem: z.object({ deny_read: z.array(z.string()) }) }),
    })
    .partial();
});

export interface Requirements extends Infer<typeof RequirementsFile> {
  /** Null if there is no such file. */
  file: string | null;
}

/** A file that cannot be read stops the program: going on would drop the requirements. */
export function loadRequirements(warnings: string[], file = REQUIREMENTS_FILE): Requirements {
  const text = readOptionalText(file);
  if (text === null) return { file: null };
  const written = parseToml(text, file);
  const parsed = RequirementsFile().safeParse(written);
  if (!parsed.success)
    throw new UserError(`${file}: ${explainIssues(parsed.error)}. Ask your administrator to fix it.`);
  const unused = unusedKeys(written, parsed.data).map(formatKey);
  if (unused.length > 0) warnings.push(`These keys in ${file} are not enforced: ${unused.join(", ")}.`);
  const denied = parsed.data.permissions?.filesystem.deny_read.map((path) => resolvePath(dirname(file), path));
  return { ...parsed.data, file, permissions: denied && { filesystem: { deny_read: denied } } };
}

/** Lays the required features and search mode over `config`. */
export function withRequired(config: Config, requirements: Requirements, warnings: string[]): Config {
  const { file, features = {}, allowed_web_search_modes: searchModes } = requirements;
  if (file === null) return config;
  const chosen: Record<string, boolean | undefined> = config.features ?? {};
  for (const [name, isOn] of Object.entries(features)) {
    if (chosen[name] === !isOn) warnings.push(`${file} keeps features.${name} ${isOn ? "on" : "off"}.`);
  }
  const required = { ...config, features: { ...config.features, ...features } };
  if (!searchModes || config.web_search === "disabled") return required;
  if (config.web_search && searchModes.includes(config.web_search)) return required;
  if (config.web_search) warnings.push(`${file} does not allow web_search = "${config.web_search}".`);
  return { ...required, web_search: searchModes.includes("cached") ? "cached" : "disabled" };
}
