// Whether a connection may make a request, before its params are parsed.
import {
  isMethod,
  isRecord,
  type Method,
  methods,
  type MethodSpec,
  notSupported,
  RPC_ERROR,
  RpcError,
  unsupportedMethods,
} from "@codex/protocol";
import type { Connection } from "./connection.ts";

/** Clients send defaults for parameters that they do not use. `user` is the default reviewer of approvals. */
function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value) && value !== "user";
}

function refuse(message: string): never {
  throw new RpcError(RPC_ERROR.invalidRequest, message);
}

function missingMethod(name: string): RpcError {
  const reason = unsupportedMethods.find((group) => group.methods.includes(name))?.reason;
  return reason ? notSupported(name, reason) : new RpcError(RPC_ERROR.methodNotFound, `There is no method ${name}.`);
}

function checkParams(method: Method, params: Record<string, unknown>, connection: Connection): void {
  const { experimentalParams = [], refusedParams = [], inertParams = [] }: MethodSpec = methods[method];
  const setAmong = (names: string[]): string[] => names.filter((name) => isSet(params[name]));
  const [refused] = setAmong(refusedParams);
  if (refused) refuse(`${method}.${refused} is not supported. Leave it out.`);
  const [experimental] = setAmong(experimentalParams);
  if (experimental && !connection.takesExperiments)
    refuse(`${method}.${experimental} requires experimentalApi capability.`);
  for (const name of setAmong(inertParams)) connection.warnOnce(`${method}.${name} has no effect on this server.`);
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
