// JSON-RPC 2.0 without the `jsonrpc` member, which peers may send but need not.
import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const RequestId = lazy(() => z.union([z.string(), z.number()]));
export type RequestId = Infer<typeof RequestId>;

export const RpcMessage = lazy(() => {
  const params = z.unknown().optional();
  const error = z.object({ code: z.number(), message: z.string(), data: z.unknown().optional() });
  return z.union([
    z.object({ id: RequestId(), method: z.string(), params }),
    z.object({ id: z.undefined().optional(), method: z.string(), params }),
    z.object({ id: RequestId().nullable(), error }),
    z.object({ id: RequestId(), result: z.unknown() }),
  ]);
});
export type RpcMessage = Infer<typeof RpcMessage>;

export const RPC_ERROR = {
  parse: -32700,
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  overloaded: -32001,
} as const;

/** An error response, on either side of a connection. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}
