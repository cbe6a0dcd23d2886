// Whether a connection may make a request, before its params are parsed.
import {
  isMethod,
  isRecord,
  type LackingParams,
  unsupportedParams,
  type Method,
  methods,
  type MethodSpec,
  notSupported,
  RPC_ERROR,
  RpcError,
  unsupportedMethods,
} from "@codex/protocol";
import type { Connection } from "./connection.ts";

/** Clients send defaults for parameters that they do not use. */
function isSet(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return isRecord(value) ? Object.keys(value).length > 0 : Boolean(value);
}

function valuesAt(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (key === undefined) return [value];
  return [value].flat().flatMap((each) => (isRecord(each) ? valuesAt(each[key], rest) : []));
}

function asksFor(path: string, params: unknown, { countsEmptyList }: LackingParams): boolean {
  return valuesAt(params, path.split(".")).some((value) => {
    if (path === "approvalsReviewer" && value === "user") return false;
    return isSet(value) || (countsEmptyList && Array.isArray(value));
  });
}

function refuse(message: string): never {
  throw new RpcError(RPC_ERROR.invalidRequest, message);
}

function missingMethod(name: string): RpcError {
  const reason = unsupportedMethods.find((group) => group.methods.includes(name))?.reason;
  return reason ? notSupported(name, reason) : new RpcError(RPC_ERROR.methodNotFound, `There is no method ${name}.`);
}

function checkParams(method: Method, params: Record<string, unknown>, connection: Connection): void {
  const { experimentalParams = [] }: MethodSpec = methods[method];
  const experimental = experimentalParams.find((name) => isSet(params[name]));
  if (experimental && !connection.takesExperiments)
    refuse(`${method}.${experimental} requires experimentalApi capability.`);
  const prefix = `${method}.`;
  for (const group of unsupportedParams) {
    for (const name of group.params) {
      if (!name.startsWith(prefix) || !asksFor(name.slice(prefix.length), params, group)) continue;
      if (group.treatment === "refused") refuse(`${name} is not supported, so leave it out. ${group.reason}`);
      if (group.treatment === "inert") connection.warnOnce(`${name} has no effect on this server. ${group.reason}`);
    }
  }
}

/** Throws an `RpcError` for a request that may not go on. */
export function admit(name: string, params: unknown, connection: Connection): Method {
  if (!connection.handshake && name !== "initialize") refuse("Not initialized. Send initialize first.");
  if (!isMethod(name)) throw missingMethod(name);
  const spec: MethodSpec = methods[name];
  if (spec.extension && !connection.takesExtensions)
    refuse(`${name} needs capabilities.protocolExtensions in initialize.`);
  if (spec.experimental && !connection.takesExperiments) refuse(`${name} requires experimentalApi capability.`);
  if (isRecord(params)) checkParams(name, params, connection);
  return name;
}
