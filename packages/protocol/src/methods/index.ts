import type { Infer, InferInput } from "../lazy.ts";
import { configMethods } from "./config.ts";
import { handshakeMethods } from "./handshake.ts";
import { workspaceMethods } from "./workspace.ts";
import { threadMethods } from "./thread.ts";
import { turnMethods } from "./turn.ts";

export type { MessageSpec, MethodSpec } from "./spec.ts";
export { OpenedThread, ThreadOptions } from "./thread.ts";
export { TurnOverrides } from "./turn.ts";

/** Every request that a client can make. Types and validation on both sides come from this table. */
export const methods = {
  ...handshakeMethods,
  ...threadMethods,
  ...turnMethods,
  ...configMethods,
  ...workspaceMethods,
};

export type Method = keyof typeof methods;
/** As a client writes them. */
export type Params<M extends Method> = InferInput<(typeof methods)[M]["params"]>;
/** As a handler gets them. */
export type ParsedParams<M extends Method> = Infer<(typeof methods)[M]["params"]>;
export type Result<M extends Method> = Infer<(typeof methods)[M]["result"]>;

export function isMethod(name: string): name is Method {
  return Object.hasOwn(methods, name);
}
