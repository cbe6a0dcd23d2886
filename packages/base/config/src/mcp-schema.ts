import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { choice, count, flag, list, text, textTable } from "./fields.ts";

/** The longest that a timer can wait. */
const MAX_SECONDS = 2_000_000;

export const McpServerConfig = lazy(() => {
  const seconds = (description: string): z.ZodNumber => z.number().positive().max(MAX_SECONDS).describe(description);
  const modes = z.enum(["auto", "prompt", "writes", "approve"]);
  const variable = z.union([z.string(), z.object({ name: z.string(), source: z.literal("local").optional() })]);
  return z
    .object({
      command: text("The program of a server that speaks on standard input and output."),
      args: list("The program's arguments."),
      env: textTable("Variables to set for the program."),
      env_vars: z.array(variable).describe("Names of your variables to pass on to the program."),
      cwd: text("The program's working folder. By default, the thread's."),
      url: text("The address of a server that speaks streamable HTTP or SSE."),
      bearer_token_env_var: text("The variable that holds the server's token."),
      http_headers: textTable("Headers to add."),
      env_http_headers: textTable("Headers to add, each from the variable that is named."),
      scopes: list("The OAuth scopes to ask for. By default, those that the server names."),
      oauth_resource: text("The OAuth `resource`. By default, the one that the server names."),
      oauth: z
        .object({
          client_id: text("A client that is registered already. By default, one is registered at sign-in."),
          client_secret: text("That client's secret."),
          callback_port: count("As `mcp_oauth_callback_port`, for this server."),
        })
        .partial(),
      enabled: flag("False switches the server off. Default true."),
      required: flag("A thread waits for this server to start, and does not open if the server fails."),
      startup_timeout_sec: seconds("How long the server may take to start. Default 30."),
      startup_timeout_ms: count("The older spelling of `startup_timeout_sec`, in milliseconds."),
      tool_timeout_sec: seconds("How long a call may take. Default 300."),
      supports_parallel_tool_calls: flag("Run this server's calls in parallel, even calls that change things."),
      enabled_tools: list("If given, only these tools are offered."),
      disabled_tools: list("Tools that are not offered."),
      default_tools_approval_mode: choice(modes, "When to ask: `auto` (default), `prompt`, `writes` or `approve`."),
      tools: z.record(
        z.string(),
        z
          .object({
            approval_mode: choice(modes, "When to ask, for one tool. It overrides `default_tools_approval_mode`."),
          })
          .partial(),
      ),
    })
    .partial();
});
export type McpServerConfig = Infer<typeof McpServerConfig>;

export const MCP_KEYS = {
  // An entry that is not valid stays as written, so that it fails alone when the servers start.
  mcp_servers: () => z.record(z.string(), McpServerConfig().or(z.unknown())),
  mcp_oauth_callback_port: () => count("The port on 127.0.0.1 that the browser returns to. By default, any free one."),
  mcp_optional_startup_grace_ms: () => count("How long a thread's first turn waits for servers to start. Default 0."),
  catalog_sources: () =>
    z
      .array(z.object({ name: z.string().optional(), url: z.string() }))
      .describe("Registries that `codex mcp search` asks, each with a `url` and, if you like, a `name`."),
};
