import * as z from "zod";
import { DynamicToolSpec } from "../client-tools.ts";
import { UserInput } from "../input.ts";
import { CommandAction, FileUpdateChange, ThreadItem } from "../items.ts";
import { RequestId } from "../jsonrpc.ts";
import type { LazySchema } from "../lazy.ts";
import {
  ConfigEdit,
  ConfigLayer,
  ConfigLayerMetadata,
  ConfigWriteResponse,
  FuzzyFileSearchResult,
  methods,
  type MethodSpec,
  Model,
  ModelProviderSummary,
  SkillMetadata,
  SkillsListEntry,
} from "../methods/index.ts";
import { notifications } from "../notifications.ts";
import { AskForApproval, SandboxMode, SandboxPolicy } from "../policy.ts";
import { ReviewTarget } from "../review.ts";
import { serverRequests } from "../server-requests.ts";
import { CollaborationMode, Personality, ReasoningSummary } from "../thread-settings.ts";
import { CodexErrorInfo, GitInfo, SessionSource, Thread, ThreadStatus, Turn, TurnError } from "../thread.ts";
import { ThreadTokenUsage } from "../usage.ts";
import { typeStem } from "./names.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Every type, by name. A `$ref` in one is the bare name of another. */
export type Definitions = Map<string, JsonSchema>;

export interface GenerateOptions {
  /** Includes what needs `capabilities.experimentalApi`. */
  experimental: boolean;
}

/** These get a name. Any other type is written out where it is used. */
const NAMED: Record<string, LazySchema> = {
  AskForApproval,
  CodexErrorInfo,
  CollaborationMode,
  CommandAction,
  ConfigEdit,
  ConfigLayer,
  ConfigLayerMetadata,
  ConfigWriteResponse,
  DynamicToolSpec,
  FileUpdateChange,
  FuzzyFileSearchResult,
  GitInfo,
  Model,
  ModelProviderSummary,
  Personality,
  ReasoningSummary,
  RequestId,
  ReviewTarget,
  SandboxMode,
  SandboxPolicy,
  SessionSource,
  SkillMetadata,
  SkillsListEntry,
  Thread,
  ThreadItem,
  ThreadStatus,
  ThreadTokenUsage,
  Turn,
  TurnError,
  UserInput,
};

type Spec = Omit<MethodSpec, "result"> & { result?: LazySchema };

const TABLES: Record<string, Record<string, Spec>> = {
  ClientRequest: methods,
  ServerRequest: serverRequests,
  ServerNotification: notifications,
};

const CLIENT_NOTIFICATION: JsonSchema = {
  type: "object",
  properties: { method: { type: "string", enum: ["initialized"] } },
  required: ["method"],
};

function paramsName(method: string, { result }: Spec): string {
  return typeStem(method) + (result ? "Params" : "Notification");
}

function messageSchema(method: string, spec: Spec): JsonSchema {
  const params = { $ref: paramsName(method, spec) };
  const isRequest = spec.result !== undefined;
  const needsNoParams = isRequest && spec.params().safeParse({}).success;
  return {
    type: "object",
    description: spec.extension ? `${spec.summary} It needs capabilities.protocolExtensions.` : spec.summary,
    properties: {
      ...(isRequest && { id: { $ref: "RequestId" } }),
      method: { type: "string", enum: [method] },
      params: needsNoParams ? { anyOf: [params, { type: "null" }] } : params,
    },
    required: [...(isRequest ? ["id"] : []), "method", ...(needsNoParams ? [] : ["params"])],
  };
}

function convert(types: [name: string, schema: z.ZodType][]): Definitions {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of types) registry.add(schema, { id });
  // As input, an object allows more fields, which a later release may add.
  const { schemas } = z.toJSONSchema(registry, { target: "draft-7", io: "input" });
  for (const schema of Object.values(schemas)) {
    delete schema.$schema;
    delete schema.$id;
  }
  return new Map(Object.entries(schemas));
}

export function protocolDefinitions({ experimental }: GenerateOptions): Definitions {
  const included = (table: Record<string, Spec>): [string, Spec][] =>
    Object.entries(table).filter(([, spec]) => experimental || !spec.experimental);
  const messages = Object.values(TABLES).flatMap(included);

  const types = Object.entries(NAMED).map(([name, schema]): [string, z.ZodType] => [name, schema()]);
  for (const [method, spec] of messages) {
    // Several messages may share a schema, and each needs one of its own to bear its name.
    types.push([paramsName(method, spec), z.lazy(spec.params)]);
    if (spec.result) types.push([`${typeStem(method)}Response`, z.lazy(spec.result)]);
  }

  const definitions = convert(types);
  for (const [method, spec] of experimental ? [] : messages) {
    const properties = definitions.get(paramsName(method, spec))?.properties ?? {};
    for (const name of spec.experimentalParams ?? []) delete properties[name];
  }
  for (const [union, table] of Object.entries(TABLES)) {
    definitions.set(union, { oneOf: included(table).map(([method, spec]) => messageSchema(method, spec)) });
  }
  return definitions.set("ClientNotification", { oneOf: [CLIENT_NOTIFICATION] });
}

/** The names that `schema` refers to directly. */
export function referencesOf(schema: JsonSchema): string[] {
  const names = new Set<string>();
  JSON.stringify(schema, (key, value: unknown) => {
    if (key === "$ref" && typeof value === "string") names.add(value);
    return value;
  });
  return [...names].sort();
}
