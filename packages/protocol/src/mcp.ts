// What MCP servers offer and ask, as clients see it.
import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";
import { isRecord } from "./text.ts";

export const McpTool = lazy(() =>
  z.looseObject({
    name: z.string().min(1),
    description: z.string().nullish(),
    inputSchema: z.unknown().optional(),
    annotations: z.record(z.string(), z.unknown()).nullish(),
  }),
);
export type McpTool = Infer<typeof McpTool>;

export const McpPrompt = lazy(() =>
  z.object({
    name: z.string(),
    description: z.string().nullish(),
    arguments: z
      .array(z.object({ name: z.string(), description: z.string().nullish(), required: z.boolean().nullish() }))
      .nullish(),
  }),
);
export type McpPrompt = Infer<typeof McpPrompt>;

export const McpResource = lazy(() => z.looseObject({ name: z.string(), uri: z.string() }));
export const McpResourceTemplate = lazy(() => z.looseObject({ name: z.string(), uriTemplate: z.string() }));

export const McpAuthStatus = lazy(() => z.enum(["unknown", "unsupported", "notLoggedIn", "bearerToken", "oAuth"]));
export type McpAuthStatus = Infer<typeof McpAuthStatus>;

export const McpServerStatus = lazy(() =>
  z.object({
    name: z.string(),
    runtimeStatus: z.enum(["notStarted", "starting", "connected", "authenticationRequired", "failed", "disabled"]),
    httpOrigin: z.string().nullable(),
    serverInfo: z.looseObject({ name: z.string(), version: z.string() }).nullable(),
    serverCapabilities: z.record(z.string(), z.unknown()).nullable(),
    tools: z.record(z.string(), McpTool()),
    toolsError: z.string().nullable().describe("Why the server is not running."),
    resources: z.array(McpResource()),
    resourceTemplates: z.array(McpResourceTemplate()),
    prompts: z.array(McpPrompt()),
    authStatus: McpAuthStatus(),
  }),
);
export type McpServerStatus = Infer<typeof McpServerStatus>;

export const McpCatalogEntry = lazy(() =>
  z.object({
    id: z.string(),
    source: z.string(),
    description: z.string(),
    launch: z.string().describe("The command or address. `{NAME}` stands for a variable."),
    variables: z.array(
      z.object({
        name: z.string(),
        description: z.string(),
        isRequired: z.boolean().describe("False also where the environment already has it."),
        isSecret: z.boolean(),
      }),
    ),
  }),
);
export type McpCatalogEntry = Infer<typeof McpCatalogEntry>;

export const McpToolCallItem = lazy(() =>
  z.object({
    type: z.literal("mcpToolCall"),
    id: z.string(),
    server: z.string(),
    tool: z.string(),
    status: z.enum(["inProgress", "completed", "failed"]),
    arguments: z.unknown(),
    readOnlyHint: z.boolean().nullable(),
    result: z.object({ content: z.array(z.unknown()), structuredContent: z.unknown(), _meta: z.unknown() }).nullable(),
    error: z.object({ message: z.string() }).nullable(),
    durationMs: z.number().nullable(),
  }),
);
type Call = Infer<typeof McpToolCallItem>;

/** Such as `docs.search({"query":"x"})`. */
export function mcpCallTitle(call: Pick<Call, "server" | "tool" | "arguments">): string {
  const input = JSON.stringify(call.arguments ?? {});
  return `${call.server}.${call.tool}(${input === "{}" ? "" : input})`;
}

/** A content block or a resource's contents. What is no text is named in brackets. */
export function mcpContentText(block: unknown): string {
  if (!isRecord(block)) return JSON.stringify(block);
  if (typeof block.text === "string") return block.text;
  if (isRecord(block.resource)) return mcpContentText(block.resource);
  const facts = [block.type, block.name, block.uri, block.mimeType].filter((fact) => typeof fact === "string");
  return `[${facts.join(" ")}]`;
}

/** The result or the error. Structured content is added unless a text block already holds it. */
export function mcpCallText({ result, error }: Pick<Call, "result" | "error">): string {
  if (!result) return error?.message ?? "";
  const texts = result.content.map(mcpContentText);
  if (result.structuredContent == null) return texts.join("\n");
  const structured = JSON.stringify(result.structuredContent);
  const squeezed = (text: string): string => text.replaceAll(/\s/g, "");
  const isRepeated = texts.some((text) => squeezed(text) === squeezed(structured));
  const wrapped = isRecord(result.structuredContent) ? Object.values(result.structuredContent) : [];
  const onlyWrapsText = wrapped.length === 1 && texts.some((text) => text === wrapped[0]);
  return (isRepeated || onlyWrapsText ? texts : [...texts, structured]).join("\n");
}
