// Tools that are about the servers, and not of one.
import { errorMessage, lazy, type LazySchema, McpResource, McpResourceTemplate, unlessAborted } from "@codex/protocol";
import { type Access, defineTool, type Tool, ToolError } from "@codex/tools";
import * as z from "zod";
import type { McpServer } from "../server.ts";
import { CALL_RESULT_TYPE, callAction } from "./call.ts";
import { offeredTools } from "./server-tool.ts";

type Servers = () => McpServer[];

const ListInput = lazy(() => z.object({ server: z.string().optional().describe("By default, all.") }));
const ReadInput = lazy(() => z.object({ server: z.string(), uri: z.string() }));
const WaitInput = lazy(() => z.object({ server: z.string() }));

function named(name: string, servers: Servers): McpServer {
  const server = servers().find((each) => each.name === name);
  if (server) return server;
  const names = servers().map((each) => each.name);
  throw new ToolError(`There is no MCP server named ${name}. There are: ${names.join(", ")}.`);
}

function reading(subject: string): Access {
  return { kind: "external", subject, grant: subject, onlyReads: true, needs: "policy" };
}

function listTool(
  { name, description }: Pick<Tool, "name" | "description">,
  list: [method: string, key: string],
  schema: LazySchema<object>,
  servers: Servers,
): Tool {
  const entriesOf = async (server: McpServer, signal: AbortSignal): Promise<object[]> => {
    try {
      const entries = await server.use(signal, (connection) => connection.list(list, schema, signal));
      return entries.map((entry) => ({ ...entry, server: server.name }));
    } catch (error) {
      return [{ server: server.name, error: errorMessage(error) }];
    }
  };
  return defineTool({
    name,
    description,
    input: ListInput,
    valueType: CALL_RESULT_TYPE,
    readOnly: true,
    prepare(input, { callId: id, signal }) {
      const asked = input.server
        ? [named(input.server, servers)]
        : servers().filter(({ listing }) => listing?.hasResources);
      const call = { id, server: input.server || "codex", tool: name, arguments: input, readOnlyHint: true };
      return callAction(call, reading(name), async () => {
        const entries = await Promise.all(asked.map((server) => entriesOf(server, signal)));
        return { content: [{ type: "text", text: JSON.stringify({ [list[1]]: entries.flat() }) }] };
      });
    },
  });
}

export function resourceTools(servers: Servers): Tool[] {
  const resources = { name: "list_mcp_resources", description: "List the documents and data that MCP servers hold." };
  const templates = {
    name: "list_mcp_resource_templates",
    description: "List the URI patterns that MCP servers answer.",
  };
  const read = defineTool({
    name: "read_mcp_resource",
    description: "Read a resource of an MCP server.",
    input: ReadInput,
    valueType: CALL_RESULT_TYPE,
    readOnly: true,
    prepare(input, { callId: id, signal }) {
      const server = named(input.server, servers);
      const call = { id, server: server.name, tool: "read_mcp_resource", arguments: input, readOnlyHint: true };
      return callAction(call, reading(input.uri), async () => {
        const { contents } = await server.use(signal, (connection) =>
          connection.request("resources/read", { uri: input.uri }, { signal }),
        );
        return { content: [contents ?? []].flat().map((resource: unknown) => ({ type: "resource", resource })) };
      });
    },
  });
  return [
    listTool(resources, ["resources/list", "resources"], McpResource, servers),
    listTool(templates, ["resources/templates/list", "resourceTemplates"], McpResourceTemplate, servers),
    read,
  ];
}

/** Lets a turn that needs a server wait for its first start, while no other turn has to. */
export function waitTool(starting: string[], servers: Servers): Tool {
  return defineTool({
    name: "wait_for_mcp_server",
    description: `These MCP servers are still starting: ${starting.join(", ")}. If the task needs one, call this, and its tools will be there afterwards.`,
    input: WaitInput,
    readOnly: true,
    prepare(input, { signal }) {
      const server = named(input.server, servers);
      return {
        access: { kind: "none" },
        async run() {
          await unlessAborted(server.settled(), signal).catch(() => {});
          const text = `${server.name} is ready, with ${offeredTools(server).length} tools.`;
          return { text: server.state === "connected" ? text : `${server.name} is not running. ${server.error ?? ""}` };
        },
      };
    },
  });
}
