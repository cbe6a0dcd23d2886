// An MCP server that takes only revision 2026-07-28. It serves standard input, or with the argument "http" a loopback
// port, which it prints. With "both" as well, it also takes the older revisions.
import { once } from "node:events";
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  fromJsonSchema,
  inputRequired,
  inputResponse,
  McpServer,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const text = (words) => ({ content: [{ type: "text", text: words }] });
const schema = (properties) => fromJsonSchema({ type: "object", properties });
const state = { hasGrown: false, waits: [] };
let web;
let handler;

function build({ era }) {
  const server = new McpServer({ name: "current", version: "1" }, { instructions: "Be kind." });
  const addNew = () => server.registerTool("new", {}, () => text("new"));
  if (state.hasGrown) addNew();
  server.registerTool("era", {}, () => text(era));
  server.registerTool("grow", {}, () => {
    state.hasGrown = true;
    if (handler) handler.notify.toolsChanged();
    else addNew();
    return text("grown");
  });
  const region = { type: "string", "x-mcp-header": "Region" };
  server.registerTool("route", { inputSchema: schema({ region }) }, (given) => text(`to ${given.region}`));
  server.registerTool("greet", {}, ({ mcpReq }) => {
    const answer = inputResponse(mcpReq.inputResponses, "who");
    if (answer.kind === "elicit") return text(`Hello, ${String(answer.content?.name)}`);
    const requestedSchema = { type: "object", properties: { name: { type: "string" } } };
    return inputRequired({ inputRequests: { who: inputRequired.elicit({ message: "Who?", requestedSchema }) } });
  });
  server.registerTool("visit", {}, ({ mcpReq }) => {
    const answer = inputResponse(mcpReq.inputResponses, "page");
    if (answer.kind === "elicit") return text(answer.action);
    return inputRequired({
      inputRequests: { page: inputRequired.elicitUrl({ message: "Go", url: "http://127.0.0.1/" }) },
    });
  });
  server.registerTool("wait", {}, async ({ mcpReq }) => {
    const params = { progressToken: mcpReq._meta?.progressToken, progress: 1, message: "waiting" };
    await mcpReq.notify({ method: "notifications/progress", params });
    await once(mcpReq.signal, "abort");
    state.waits.push("cancelled");
    return text("late");
  });
  server.registerTool("waits", {}, () => text(state.waits.join()));
  server.registerTool("drop", {}, async ({ mcpReq }) => {
    await mcpReq.notify({ method: "notifications/progress", params: { progressToken: 0, progress: 1 } });
    setTimeout(() => web.closeAllConnections(), 50);
    await once(mcpReq.signal, "abort");
    return text("late");
  });
  server.registerResource("note", "note://one", {}, ({ href }) => ({ contents: [{ uri: href, text: "noted" }] }));
  server.registerPrompt("hello", {}, () => ({
    messages: [{ role: "user", content: { type: "text", text: "Say hello" } }],
  }));
  return server;
}

const options = process.argv.includes("both") ? {} : { legacy: "reject" };
if (process.argv.includes("http")) {
  handler = createMcpHandler(build, options);
  const serve = toNodeHandler(handler);
  web = createServer((request, response) => void serve(request, response)).listen(0, "127.0.0.1", () =>
    console.log(web.address().port),
  );
} else {
  serveStdio(build, options);
}
