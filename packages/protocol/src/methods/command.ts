import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { SandboxPolicy } from "../policy.ts";
import { Empty, type MessageSpec, type MethodSpec } from "./spec.ts";

const Size = lazy(() => {
  const cells = z.number().int().min(1).max(65_535);
  return z.object({ rows: cells, cols: cells });
});

const Count = lazy(() => z.number().int().nonnegative());

export const CommandOptions = lazy(() =>
  z.object({
    command: z.array(z.string()),
    env: z.record(z.string(), z.string().nullable()).nullish().describe("Null unsets a variable."),
    tty: z.boolean().nullish().describe("Runs it in a terminal, and streams in both directions."),
    size: Size().nullish(),
    streamStdin: z.boolean().nullish(),
    streamStdoutStderr: z.boolean().nullish().describe("Output comes as notifications, and not again at the end."),
    outputBytesCap: Count().nullish().describe("For each stream. By default, 1 MiB."),
    timeoutMs: Count().nullish().describe("By default, 10 seconds. A command that runs out of time exits with 124."),
  }),
);
export type CommandOptions = Infer<typeof CommandOptions>;

const Input = lazy(() => z.object({ deltaBase64: z.base64().nullish(), closeStdin: z.boolean().nullish() }));
const Output = lazy(() =>
  z.object({ stream: z.enum(["stdout", "stderr"]), deltaBase64: z.string(), capReached: z.boolean() }),
);
const Outcome = lazy(() => z.object({ exitCode: z.number().int(), stdout: z.string(), stderr: z.string() }));
const CommandRef = lazy(() => z.object({ processId: z.string() }));
const ProcessRef = lazy(() => z.object({ processHandle: z.string().min(1) }));

export const commandMethods = {
  "command/exec": {
    summary: "Runs a program in the sandbox, with no thread, and answers when it exits. It ends with the connection.",
    params: lazy(() =>
      CommandOptions().extend({
        processId: z.string().nullish().describe("The client's name for it. Streaming needs one."),
        cwd: z.string().nullish(),
        disableOutputCap: z.boolean().nullish(),
        disableTimeout: z.boolean().nullish(),
        sandboxPolicy: SandboxPolicy().nullish().describe("Its workspace is the server's folder, whatever `cwd` is."),
        permissionProfile: z
          .string()
          .nullish()
          .describe("An id from `permissionProfile/list`. Its workspace is `cwd`."),
      }),
    ),
    result: Outcome,
    experimentalParams: ["permissionProfile"],
  },
  "command/exec/write": {
    summary: "Sends it input, or closes its input.",
    params: lazy(() => CommandRef().extend(Input().shape)),
    result: Empty,
  },
  "command/exec/resize": {
    summary: "Resizes its terminal.",
    params: lazy(() => CommandRef().extend({ size: Size() })),
    result: Empty,
  },
  "command/exec/terminate": { summary: "Kills it and all that it started.", params: CommandRef, result: Empty },
  "process/spawn": {
    summary: "Starts a program with no sandbox, and answers at once. A null cap or timeout means none.",
    experimental: true,
    params: lazy(() => CommandOptions().extend({ ...ProcessRef().shape, cwd: z.string() })),
    result: Empty,
  },
  "process/writeStdin": {
    summary: "Sends it input, or closes its input.",
    experimental: true,
    params: lazy(() => ProcessRef().extend(Input().shape)),
    result: Empty,
  },
  "process/resizePty": {
    summary: "Resizes its terminal.",
    experimental: true,
    params: lazy(() => ProcessRef().extend({ size: Size() })),
    result: Empty,
  },
  "process/kill": {
    summary: "Kills it and all that it started.",
    experimental: true,
    params: ProcessRef,
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;

export const commandNotifications = {
  "command/exec/outputDelta": {
    summary: "More output of a `command/exec`.",
    params: lazy(() => CommandRef().extend(Output().shape)),
  },
  "process/outputDelta": {
    summary: "More output of a spawned process.",
    experimental: true,
    params: lazy(() => ProcessRef().extend(Output().shape)),
  },
  "process/exited": {
    summary: "A spawned process has ended.",
    experimental: true,
    params: lazy(() =>
      ProcessRef().extend({ ...Outcome().shape, stdoutCapReached: z.boolean(), stderrCapReached: z.boolean() }),
    ),
  },
} satisfies Record<string, MessageSpec>;
