// A server's tool as a function that the model can call.
import type { McpServerConfig } from "@codex/config";
import { isRecord, JsonObject, lazy, mcpCallTitle, type McpTool, unlessAborted, UserError } from "@codex/protocol";
import { type Access, defineTool, type Tool } from "@codex/tools";
import type { McpServer } from "../server.ts";
import { CALL_RESULT_TYPE, callAction } from "./call.ts";
import { toolParameters } from "./schema.ts";

const MAX_DESCRIPTION_LENGTH = 4000;

type Needs = Extract<Access, { kind: "external" }>["needs"];

/** A tool may be meant only for the server's own user interface. */
function isForModels({ _meta: meta }: McpTool): boolean {
  const visibility = isRecord(meta) && isRecord(meta.ui) ? meta.ui.visibility : null;
  return !Array.isArray(visibility) || visibility.includes("model");
}

/** Those that pass the config's filters, each name once. */
export function offeredTools({ listing, settings: { config }, hasFailed }: McpServer): McpTool[] {
  if (hasFailed || !listing) return [];
  const byName = new Map(listing.tools.filter(isForModels).map((tool) => [tool.name, tool]));
  return [...byName.values()].filter(
    ({ name }) => (config.enabled_tools?.includes(name) ?? true) && !config.disabled_tools?.includes(name),
  );
}

/** The tool as the running server lists it. */
export function listedTool(server: McpServer, name: string): McpTool {
  const tool = offeredTools(server).find((each) => each.name === name);
  if (!tool) throw new UserError(`It offers no tool named ${name}.`);
  return tool;
}

function needsOf({ name, annotations }: McpTool, config: McpServerConfig): Needs {
  const mode = config.tools?.[name]?.approval_mode ?? config.default_tools_approval_mode ?? "auto";
  if (mode === "approve") return "nothing";
  if (mode === "prompt") return "approval";
  if (annotations?.readOnlyHint === true) return "policy";
  if (mode === "writes") return "approval";
  const isHarmless = annotations?.destructiveHint === false && annotations.openWorldHint === false;
  return isHarmless ? "policy" : "fullAccess";
}

export function serverTool(
  server: McpServer,
  known: McpTool,
  name: string,
  reportProgress: (callId: string, message: string) => void,
): Tool {
  const { config } = server.settings;
  const parameters = lazy(() => toolParameters(known.inputSchema));
  return defineTool({
    name,
    description: (known.description || `${known.name}, of the MCP server ${server.name}.`).slice(
      0,
      MAX_DESCRIPTION_LENGTH,
    ),
    input: JsonObject, // The server checks the arguments.
    valueType: CALL_RESULT_TYPE,
    // Most of a large set are never shown to the model.
    get parameters() {
      return parameters();
    },
    readOnly: known.annotations?.readOnlyHint === true || config.supports_parallel_tool_calls === true,
    async prepare(input, { callId, signal }) {
      // What is known may be from the last start, and an approval must go by what holds now. `run` reports a failure.
      await unlessAborted(server.settled(), signal).catch(() => {});
      const tool = offeredTools(server).find((each) => each.name === known.name) ?? known;
      const hint = tool.annotations?.readOnlyHint;
      const readOnlyHint = typeof hint === "boolean" ? hint : null;
      const call = { id: callId, server: server.name, tool: tool.name, arguments: input, readOnlyHint };
      const access: Access = {
        kind: "external",
        subject: mcpCallTitle(call),
        grant: JSON.stringify(["mcp", server.name, tool.name]),
        onlyReads: hint === true,
        needs: needsOf(tool, config),
      };
      return callAction(call, access, () =>
        server.use(signal, (connection) => {
          const params = { name: tool.name, arguments: input };
          return connection.request("tools/call", params, {
            signal,
            tool: listedTool(server, tool.name),
            onProgress: ({ message, progress, total }) =>
              reportProgress(callId, message ?? (total ? `${progress} of ${total}` : String(progress))),
          });
        }),
      );
    },
  });
}
