import * as z from "zod";
import { UserInput } from "../input.ts";
import { lazy } from "../lazy.ts";
import { McpAuthStatus, McpCatalogEntry, McpServerStatus } from "../mcp.ts";
import { Empty, ItemRef, JsonObject, type MessageSpec, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

const InThread = lazy(() => z.object({ threadId: z.string().nullish() }));
const InThreadOrFolder = lazy(() =>
  InThread().extend({
    cwd: z.string().nullish().describe("Ours. Without a thread, the folder whose servers are meant."),
  }),
);
const Named = lazy(() => z.object({ name: z.string() }));
const OfServer = lazy(() => InThread().extend({ server: z.string() }));
const Texts = lazy(() => z.record(z.string(), z.string()));

export const mcpMethods = {
  "mcpServerStatus/list": {
    summary: "Lists MCP servers with what they offer. Without a thread, each is started for the call and ended.",
    queue: "none",
    params: lazy(() =>
      PageParams().extend({
        ...InThreadOrFolder().shape,
        serverName: z.string().nullish(),
        detail: z.enum(["full", "toolsAndAuthOnly"]).nullish(),
        wait: z.boolean().nullish().describe("False reports a thread's server as starting, instead of waiting for it."),
      }),
    ),
    result: lazy(() => page(McpServerStatus())),
  },
  "config/mcpServer/reload": {
    summary: "Reads the config again. In each loaded thread, servers that changed or failed start anew.",
    params: Empty,
    result: Empty,
  },
  "mcpServer/tool/call": {
    summary: "Calls a tool of a thread's MCP server, with no model and no approval.",
    queue: "none",
    params: lazy(() =>
      ThreadRef().extend({
        server: z.string(),
        tool: z.string(),
        arguments: JsonObject().nullish(),
        _meta: JsonObject().nullish(),
      }),
    ),
    result: lazy(() =>
      z.object({
        content: z.array(z.unknown()),
        structuredContent: z.unknown().optional(),
        isError: z.boolean().optional(),
        _meta: z.unknown().optional(),
      }),
    ),
  },
  "mcpServer/resource/read": {
    summary: "Reads a resource of an MCP server.",
    queue: "none",
    params: lazy(() => OfServer().extend({ uri: z.string(), _meta: JsonObject().nullish() })),
    result: lazy(() => z.object({ contents: z.array(JsonObject()), originCallId: z.null() })),
  },
  "mcpServer/prompt/get": {
    summary: "Fills in a prompt of an MCP server, and gives it as input for a turn.",
    extension: true,
    queue: "none",
    params: lazy(() => OfServer().extend({ name: z.string(), arguments: Texts().nullish() })),
    result: lazy(() => z.object({ input: z.array(UserInput()) })),
  },
  "mcpServer/restart": {
    summary: "Ends a thread's MCP server and starts it again.",
    extension: true,
    params: lazy(() => ThreadRef().extend(Named().shape)),
    result: Empty,
  },
  "mcpServer/oauth/login": {
    summary: "Begins a sign-in to an MCP server. `mcpServer/oauthLogin/completed` tells how it went.",
    queue: "none",
    params: lazy(() =>
      InThreadOrFolder().extend({
        name: z.string(),
        scopes: z.array(z.string()).nullish(),
        timeoutSecs: z.number().positive().max(86_400).nullish(),
        clientRegistration: z.enum(["auto", "dcr", "cimd"]).nullish().describe("`cimd` is refused."),
      }),
    ),
    result: lazy(() => z.object({ authorizationUrl: z.string(), loginId: z.string() })),
  },
  "mcpServer/oauth/finish": {
    summary: "Ends a sign-in with the address at which a browser elsewhere arrived. Null cancels it.",
    extension: true,
    params: lazy(() => z.object({ loginId: z.string(), callbackUrl: z.string().nullable() })),
    result: Empty,
  },
  "mcpServer/oauth/logout": {
    summary: "Deletes the stored sign-in to an MCP server.",
    extension: true,
    params: lazy(() => InThreadOrFolder().extend(Named().shape)),
    result: lazy(() => z.object({ removed: z.boolean() })),
  },
  "mcpServer/config/list": {
    summary: "Lists a folder's MCP servers as they are configured and as they run in loaded threads, and starts none.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string().nullish() })),
    result: lazy(() =>
      z.object({
        data: z.array(
          Named().extend({
            config: JsonObject(),
            enabled: z.boolean(),
            problem: z.string().nullable().describe("Why it cannot be used."),
            authStatus: McpAuthStatus(),
            file: z.string().nullable().describe("The strongest config file that names it."),
            isEditable: z.boolean().describe("Whether the user's config can switch it."),
            status: McpServerStatus().describe("In a thread of this project. With none, the tools of its last run."),
          }),
        ),
      }),
    ),
  },
  "mcpServer/config/add": {
    summary: "Writes an MCP server to the user's config, in place of one with that name.",
    extension: true,
    queue: "settings",
    params: lazy(() => Named().extend({ config: JsonObject() })),
    result: lazy(() => z.object({ replaced: z.boolean() })),
  },
  "mcpServer/config/remove": {
    summary: "Removes an MCP server from the user's config.",
    extension: true,
    queue: "settings",
    params: Named,
    result: lazy(() => z.object({ removed: z.boolean() })),
  },
  "mcpServer/catalog/search": {
    summary: "Searches the bundled catalog of MCP servers, and `catalog_sources`.",
    extension: true,
    params: lazy(() => z.object({ query: z.string() })),
    result: lazy(() =>
      z.object({
        data: z.array(McpCatalogEntry()),
        errors: z.array(z.object({ source: z.string(), message: z.string() })),
      }),
    ),
  },
  "mcpServer/catalog/install": {
    summary: "Writes a catalog's entry to the user's config.",
    extension: true,
    params: lazy(() =>
      z.object({ id: z.string(), source: z.string(), name: z.string().nullish(), variables: Texts().nullish() }),
    ),
    result: Named,
  },
} satisfies Record<string, MethodSpec>;

export const mcpNotifications = {
  "mcpServer/changed": {
    summary: "In some thread, an MCP server has started, failed or ended. It goes to every client.",
    extension: true,
    params: Empty,
  },
  "item/mcpToolCall/progress": {
    summary: "An MCP server said how far a call has come.",
    params: lazy(() => ItemRef().extend({ message: z.string() })),
  },
  "mcpServer/startupStatus/updated": {
    summary: "A thread's MCP server is starting, is ready or has failed.",
    params: lazy(() =>
      ThreadRef().extend({
        name: z.string(),
        status: z.enum(["starting", "ready", "failed", "cancelled"]),
        error: z.string().nullable(),
        failureReason: z.literal("reauthenticationRequired").nullable(),
      }),
    ),
  },
  "mcpServer/oauthLogin/completed": {
    summary: "A sign-in to an MCP server ended.",
    params: lazy(() =>
      Named().extend({
        threadId: z.string().nullable(),
        loginId: z.string(),
        success: z.boolean(),
        error: z.string().optional(),
      }),
    ),
  },
} satisfies Record<string, MessageSpec>;

export const mcpServerRequests = {
  "mcpServer/elicitation/request": {
    summary: "An MCP server asks the user to fill in a form, or to visit a page.",
    params: lazy(() => {
      const asked = ThreadRef().extend({
        turnId: z.string().nullable(),
        serverName: z.string(),
        message: z.string(),
        _meta: z.unknown(),
      });
      return z.discriminatedUnion("mode", [
        asked.extend({ mode: z.literal("form"), requestedSchema: JsonObject() }),
        asked.extend({ mode: z.literal("url"), url: z.string(), elicitationId: z.string() }),
      ]);
    }),
    result: lazy(() =>
      z.object({
        action: z.enum(["accept", "decline", "cancel"]),
        content: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])).nullish(),
      }),
    ),
  },
} satisfies Record<string, MethodSpec>;
