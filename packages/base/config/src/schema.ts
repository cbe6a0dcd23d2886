// Every config key that has an effect. docs/reference/config-keys.md is generated from the descriptions.
import { AskForApproval, type Infer, lazy, Personality, SandboxMode, TuiConfig } from "@codex/protocol";
import * as z from "zod";
import { BrowserConfig, CodeModeConfig, DesktopConfig } from "./automation-schema.ts";
import { HooksConfig, MarketplaceConfig, PluginConfig, SkillsConfig } from "./add-on-schema.ts";
import { AdvisorConfig, AgentsConfig, TeamConfig } from "./agents-schema.ts";
import { DapServerConfig, LspServerConfig } from "./code-tools-schema.ts";
import { choice, count, flag, list, text, textTable } from "./fields.ts";
import { MCP_KEYS } from "./mcp-schema.ts";
import { KnowledgeBaseConfig, MemoryConfig } from "./memory-schema.ts";
import { ContextConfig, ModelConfig } from "./model-schema.ts";
import { CheckpointsConfig, PermissionsConfig } from "./permissions-schema.ts";
import { SearchConfig, SearchMode } from "./search-schema.ts";

const ProviderAuth = lazy(() =>
  z
    .object({
      command: text("A program that prints the provider's token."),
      args: list("The program's arguments."),
      cwd: text("The program's working folder, relative to `~/.codex`. Default `~/.codex`."),
      timeout_ms: count("How long the program may run. Default 5000.").positive(),
      refresh_interval_ms: count("How long a token is used. Default 300000; 0 keeps it until it is refused."),
    })
    .partial(),
);

export const ProviderConfig = lazy(() =>
  z
    .object({
      name: text("The name shown in messages."),
      base_url: text("The API's address, such as `http://localhost:8080/v1`."),
      wire_api: choice(
        z.enum(["responses", "chat", "anthropic", "gemini", "ollama"]),
        "`responses` (default), `chat`, `anthropic`, `gemini` or `ollama`.",
      ),
      env_key: text("The variable that holds the API key."),
      env_key_instructions: text("Text to show when the variable of `env_key` is not set."),
      experimental_bearer_token: text("The API key itself. Prefer `env_key`."),
      requires_openai_auth: flag("Use the OpenAI key from the environment or `auth.json`."),
      // Behind a pipe, the table's schema is built only for a config that has one.
      auth: z.unknown().pipe(z.lazy(ProviderAuth)),
      oauth: z
        .object({
          issuer: text("The OpenID Connect issuer at which `codex login` signs in."),
          client_id: text("The id of a public client that is registered with the issuer."),
          scopes: list("The scopes to ask for. Default `openid`, `email` and `offline_access`."),
          redirect_port: count("The port on 127.0.0.1 that the browser returns to. By default, any free one."),
        })
        .partial(),
      http_headers: textTable("Headers to add."),
      env_http_headers: textTable("Headers to add. Each value names the variable that holds the header's text."),
      query_params: textTable("Query parameters to add."),
      request_max_retries: count("Retries of a request that gets no reply or a server error. Default 4."),
      stream_max_retries: count(
        "Retries of a cut, silent or rate-limited reply. Default 5. Server errors get at least as many.",
      ),
      stream_idle_timeout_ms: count("How long a reply may be silent. Default 300000."),
      supports_websockets: flag("Use the Responses API over a WebSocket."),
      websocket_connect_timeout_ms: count("How long to wait for the socket before using HTTP. Default 3000."),
    })
    .partial(),
);
export type ProviderConfig = Infer<typeof ProviderConfig>;

const WorkspaceWrite = lazy(() =>
  z.object({
    writable_roots: list("More folders that commands may write."),
    network_access: flag("Let commands use the network. Default false."),
    allowed_domains: list(
      "The only hosts that commands may reach, such as `*.npmjs.org`. It overrides `network_access`.",
    ),
    exclude_slash_tmp: flag("Keep `/tmp` read-only."),
    exclude_tmpdir_env_var: flag("Keep `$TMPDIR` read-only."),
  }),
);

const ShellEnvironmentPolicy = lazy(() =>
  z.object({
    inherit: choice(
      z.enum(["all", "core", "none"]),
      "Which variables commands get: `all` (default), `core` or `none`.",
    ),
    ignore_default_excludes: flag("False also removes names that hold KEY, SECRET or TOKEN. Default true."),
    exclude: list("Patterns of names to remove, such as `AWS_*`."),
    include_only: list("If given, only names that match one of these stay."),
    filters: z
      .record(z.string(), choice(z.enum(["include", "exclude"]), ""))
      .describe("`include` or `exclude` by pattern. These patterns add to `include_only` and `exclude`."),
    set: textTable("Variables to set."),
  }),
);

const Tools = lazy(() =>
  z.object({
    enabled: flag("False offers and runs no tool, as `--no-tools` does."),
    view_image: flag("Offer `view_image`. Default true."),
    web_search: z.union(
      [SearchConfig(), flag('The older spelling of `web_search = "live"`.')],
      "expected a table of `allowed_domains`, `context_size` and `location`, or true or false",
    ),
    update_plan: z.object({ enabled: flag("Offer `update_plan`. Default true.") }).partial(),
  }),
);

export const Features = lazy(() =>
  z.object({
    multi_agent: flag("Let the model start sub-agents. Default true."),
    client_reviews_calls: flag(
      "Send each tool call to the client for review first, as `item/tool/review`. The SDK sets this.",
    ),
    shell_tool: flag("Offer `exec_command` and `write_stdin`. Default true."),
    view_image: flag("The same as `tools.view_image`."),
    default_mode_request_user_input: flag("Offer `request_user_input` outside plan mode too."),
    hooks: flag("Run hooks. Default true."),
    codex_hooks: flag("The older spelling of `hooks`."),
    plugins: flag("Use plugins. Default true."),
    other_agents: flag("Read what is set up for Claude Code, and `GEMINI.md`. Default true."),
    web_search_request: flag('The older spelling of `web_search = "live"`.'),
    web_search_cached: flag('The older spelling of `web_search = "cached"`.'),
  }),
);

/** Each top-level key's schema is built only for a file that has the key: building all would slow every start. */
const KEYS = {
  model: () => text("The model's name."),
  model_provider: () =>
    text("A built-in provider, or a name in `model_providers`. By default, a provider that has an API key."),
  model_providers: () => z.record(z.string(), ProviderConfig()),
  openai_base_url: () => text("The address of the built-in `openai` provider."),
  cli_auth_credentials_store: () =>
    choice(
      z.enum(["file", "keyring", "auto", "ephemeral"]),
      "Where a login is stored: `file` (default), `keyring`, or `auto` for the keyring where it works. `ephemeral` stores none.",
    ),
  forced_login_method: () =>
    choice(z.enum(["api", "chatgpt"]), "Allow only logins with a key (`api`), or only sign-ins (`chatgpt`)."),
  oss_provider: () => text("The provider that `--oss` takes, instead of looking for one."),
  model_context_window: () => count("The model's context window, in tokens."),
  model_reasoning_effort: () => choice(z.string(), "Such as `low`, `medium` or `high`."),
  model_reasoning_summary: () =>
    choice(z.enum(["auto", "concise", "detailed", "none"]), "`auto`, `concise`, `detailed` or `none`."),
  model_verbosity: () => choice(z.enum(["low", "medium", "high"]), "`low`, `medium` or `high`."),
  review_model: () => text("The model for reviews. By default, the thread's own."),
  personality: () => choice(Personality(), "The tone of answers: `friendly`, `pragmatic` or `none`."),
  models: () => z.record(z.string(), ModelConfig()),
  model_aliases: () => textTable('Short names for models, such as `fast = "openai/gpt-6-luna"`.'),
  fallback_models: () => list("Models that take over a turn, in order, when retries are spent."),
  compact_model: () => text("The model that writes summaries. By default, the thread's own."),
  compact_prompt: () => text("The prompt that asks the model for a summary."),
  experimental_compact_prompt_file: () => text("A file that holds `compact_prompt`."),
  plan_mode_reasoning_effort: () => choice(z.string(), "The effort in plan mode. By default, the thread's own."),
  plan_model: () => text("The model for plan mode. By default, the thread's own."),
  wait_for_rate_limit: () =>
    flag("When a rate limit is spent and the provider says when it resets, wait until then and go on."),
  model_auto_compact_token_limit: () => count("Compact at this many tokens, if that is sooner than 85% of the budget."),
  context: ContextConfig,
  service_tier: () => text("The provider's service tier, such as `flex`."),
  model_instructions_file: () => text("A file that replaces the base instructions."),
  developer_instructions: () => text("Text to send after the base instructions."),
  project_doc_max_bytes: () => count("The most bytes to take from a project's instruction files. Default 32768."),
  project_doc_fallback_filenames: () => list("Names to read in a folder that has no `AGENTS.md`."),
  project_root_markers: () => list("Names that mark the top folder from which `AGENTS.md` is read. Default `.git`."),
  include_environment_context: () =>
    flag("Tell the model the folder, shell, date and sandbox, and give it a picture of the project. Default true."),
  repeat_limit: () =>
    z
      .int()
      .min(0)
      .optional()
      .describe(
        "Stop a turn after this many steps in a row that repeat earlier calls and results. 0 never stops. Default 10.",
      ),
  allow_login_shell: () => flag("Let commands have the variables that your login profile sets. Default true."),
  tool_output_token_limit: () => count("The most tokens of a command's output that the model gets. Default 10000."),
  background_terminal_max_timeout: () => count("The longest that one call waits for a command, in ms. Default 300000."),
  approval_policy: () =>
    choice(AskForApproval(), "When to ask: `always`, `untrusted`, `on-request` (default) or `never`."),
  sandbox_mode: () =>
    choice(
      SandboxMode(),
      "What commands may do: `read-only`, `workspace-write` or `danger-full-access`. Default `workspace-write` in a trusted project, else `read-only`.",
    ),
  allowed_hosts: () => list("Hosts that commands may reach unasked, or `registries`. `--allow-host` adds to it."),
  default_permissions: () => text("A permission profile to use in place of `sandbox_mode`."),
  permissions: () => z.record(z.string(), PermissionsConfig()),
  secrets: () =>
    z
      .object({
        mask: flag("Mask secret values in all that goes to a model. Default true."),
        exempt: list("Names of variables and keys whose values a model may see."),
      })
      .partial(),
  checkpoints: CheckpointsConfig,
  agents: AgentsConfig,
  advisor: AdvisorConfig,
  team: TeamConfig,
  worktree: () =>
    z
      .object({ setup: text("A shell command that prepares a new worktree of a trusted project, in the sandbox.") })
      .partial(),
  memory: MemoryConfig,
  knowledge_bases: () => z.record(z.string(), KnowledgeBaseConfig()),
  lsp_servers: () => z.record(z.string(), LspServerConfig()),
  dap_servers: () => z.record(z.string(), DapServerConfig()),
  browser: BrowserConfig,
  desktop: DesktopConfig,
  code_mode: CodeModeConfig,
  sandbox_workspace_write: () => WorkspaceWrite().partial(),
  shell_environment_policy: () => ShellEnvironmentPolicy().partial(),
  web_search: () => choice(SearchMode(), "The provider's search tool: `disabled`, `cached`, `indexed` or `live`."),
  tools: () => Tools().partial(),
  ...MCP_KEYS,
  features: () => Features().partial(),
  hide_agent_reasoning: () => flag("Leave reasoning out of the chat and of `exec`'s progress."),
  skills: SkillsConfig,
  hooks: HooksConfig,
  bypass_hook_trust: () =>
    flag("As `--dangerously-bypass-hook-trust`. It works only with `-c` or from a client, never in a file."),
  notify: () => list("A program and its arguments, run after each turn with JSON as one more argument."),
  plugins: () => z.record(z.string(), PluginConfig()),
  marketplaces: () => z.record(z.string(), MarketplaceConfig()),
  show_raw_agent_reasoning: () =>
    flag("Show raw reasoning in the chat and in `exec`'s progress, if the model gives it."),
  tui: TuiConfig,
  history: () =>
    z
      .object({
        persistence: choice(z.enum(["save-all", "none"]), "`none` keeps your messages out of `history.jsonl`."),
      })
      .partial(),
  profile: () => text("The profile to use when `--profile` is not given."),
  projects: () =>
    z.record(
      z.string(),
      z.object({ trust_level: choice(z.enum(["trusted", "untrusted"]), "`trusted` or `untrusted`.") }).partial(),
    ),
};

type Shape = { [Key in keyof typeof KEYS]: z.ZodOptional<ReturnType<(typeof KEYS)[Key]>> };

/** A schema that checks these top-level keys, and drops all others. */
export function configSchema(keys: string[]): z.ZodObject<Shape> {
  const known = Object.entries(KEYS).filter(([key]) => keys.includes(key));
  return z.object(Object.fromEntries(known.map(([key, schema]) => [key, schema().optional()])) as Shape);
}

export const Config = lazy(() => configSchema(Object.keys(KEYS)));
export type Config = Infer<typeof Config>;
