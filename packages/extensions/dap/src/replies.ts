// The parts of adapters' messages that we use.
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

export const Message = lazy(() =>
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("event"), event: z.string(), body: z.unknown().optional() }),
    z.object({ type: z.literal("request"), seq: z.number(), command: z.string() }),
    z.object({
      type: z.literal("response"),
      request_seq: z.number(),
      success: z.boolean(),
      message: z.string().nullish(),
      body: z.unknown().optional(),
    }),
  ]),
);

export const Anything = lazy(() => z.unknown());
export const Failure = lazy(() => z.object({ error: z.object({ format: z.string() }) }));

export const Capabilities = lazy(() =>
  z.object({
    supportsConfigurationDoneRequest: z.boolean().nullish(),
    supportsConditionalBreakpoints: z.boolean().nullish(),
    exceptionBreakpointFilters: z.array(z.object({ filter: z.string(), default: z.boolean().nullish() })).nullish(),
  }),
);
export type Capabilities = Infer<typeof Capabilities>;

export const Stopped = lazy(() =>
  z.object({
    reason: z.string(),
    threadId: z.number().nullish(),
    description: z.string().nullish(),
    text: z.string().nullish(),
  }),
);
export type Stopped = Infer<typeof Stopped>;

export const Output = lazy(() => z.object({ output: z.string(), category: z.string().nullish() }));
export const Exited = lazy(() => z.object({ exitCode: z.number() }));
export const Threads = lazy(() => z.object({ threads: z.array(z.object({ id: z.number() })) }));

const Binding = lazy(() =>
  z.object({
    id: z.number().nullish(),
    verified: z.boolean(),
    line: z.number().nullish(),
    message: z.string().nullish(),
  }),
);
export type Binding = Infer<typeof Binding>;
export const Breakpoints = lazy(() => z.object({ breakpoints: z.array(Binding()) }));
export const BreakpointChanged = lazy(() => z.object({ breakpoint: Binding() }));

const Frame = lazy(() =>
  z.object({
    id: z.number(),
    name: z.string(),
    line: z.number(),
    source: z.object({ path: z.string().nullish() }).nullish(),
  }),
);
export type Frame = Infer<typeof Frame>;
export const Stack = lazy(() => z.object({ stackFrames: z.array(Frame()) }));

export const Scopes = lazy(() =>
  z.object({ scopes: z.array(z.object({ name: z.string(), variablesReference: z.number() })) }),
);

export const Variables = lazy(() =>
  z.object({ variables: z.array(z.object({ name: z.string(), value: z.string(), variablesReference: z.number() })) }),
);

export const Evaluated = lazy(() => z.object({ result: z.string(), variablesReference: z.number().nullish() }));
