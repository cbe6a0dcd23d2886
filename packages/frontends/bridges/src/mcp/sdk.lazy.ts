export { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
export { JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
