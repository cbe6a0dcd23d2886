import { statSync } from "node:fs";
import { resolve } from "node:path";
import { patchInScript } from "@codex/apply-patch";
import { expandHome, quoteCommand, realPath, shellArgv, shellSyntax } from "@codex/host";
import { commandActions, onlyReads, type PathGrant } from "@codex/policy";
import { clockMs, fileErrorReason, type Infer, lazy, MAX_TIMER_MS } from "@codex/protocol";
import { prepareForCommand } from "@codex/sandboxing";
import * as z from "zod";
import { patchAction } from "../files/edit-tools.ts";
import { shownAction } from "../shown-action.ts";
import {
  type Action,
  type CallContext,
  defineTool,
  type Tool,
  ToolError,
  type ToolItem,
  type ToolResult,
} from "../tool.ts";
import { Collector, type ResultSize } from "./collect.ts";
import { commandItem } from "./command-item.ts";
import type { Wait } from "./idle-detector.ts";
import { checkScriptPatches } from "./script-patches.ts";
import { MAX_RESULT_BYTES } from "./session-output.ts";
import { COLLECTED_TYPE, type CommandSession } from "./session.ts";
import type { CallLimits, CommandSessions } from "./sessions.ts";
import { scriptArgv, systemShell } from "./shell-environment.ts";

const WAIT_MS = { least: 250, most: 300_000 };
const DEFAULT_OUTPUT_TOKENS = 10_000;
const LEAST_RESULT_BYTES = 100;
const BYTES_PER_TOKEN = 4;

const collectors = new WeakMap<CommandSession, Collector>();

const ExecInput = lazy(() =>
  z.strictObject({
    cmd: z.string(),
    workdir: z.string().optional(),
    shell: z.string().optional(),
    login: z.boolean().optional().describe("False skips the login profile's variables."),
    tty: z.boolean().optional().describe("Give it a terminal, so that write_stdin can type into it."),
    yield_time_ms: z.number().optional().describe("The longest wait. Default 300000."),
    max_output_tokens: z.number().optional(),
    timeout_ms: z.number().optional().describe("Kill it after this long. Default: never."),
    sandbox_permissions: z
      .enum(["use_default", "require_escalated", "with_additional_permissions"])
      .optional()
      .describe("require_escalated asks the user to run it outside the sandbox."),
    additional_permissions: z
      .object({
        file_system: z
          .object({ read: z.array(z.string()), write: z.array(z.string()) })
          .partial()
          .optional(),
      })
      .optional()
      .describe("Asks for these paths only."),
    justification: z.string().optional().describe("With require_escalated: why, for the user."),
    prefix_rule: z.array(z.string()).optional().describe("With require_escalated: leading words to allow from now on."),
  }),
);

const StdinInput = lazy(() =>
  z.strictObject({
    session_id: z.coerce.number().int(),
    chars: z.string().optional().describe("Empty only waits for more output. \\u0003 interrupts."),
    yield_time_ms: z.number().optional(),
    max_output_tokens: z.number().optional(),
  }),
);

export function execCommandTool(sessions: CommandSessions): Tool {
  return defineTool({
    name: "exec_command",
    description:
      "Run a shell command, and wait while it works. One that listens on a port, awaits input or idles for 30 s returns a session ID. A long log is cut to its failures and summary, and saved whole.",
    input: ExecInput,
    valueType: COLLECTED_TYPE,
    readOnly: false,
    prepare(input, context) {
      if (input.cmd.trim() === "") throw new ToolError("cmd is empty. Give the shell command to run.");
      const cwd = existingFolder(resolve(context.cwd, expandHome(input.workdir ?? "")));
      const shellPatch = patchInScript(input.cmd);
      if (shellPatch)
        return asCommand(patchAction(shellPatch.patch, existingFolder(resolve(cwd, shellPatch.folder ?? "")), context));
      checkScriptPatches(input.cmd, cwd, context);
      return commandAction(sessions, input, cwd, context);
    },
  });
}

export function writeStdinTool(sessions: CommandSessions): Tool {
  return defineTool({
    name: "write_stdin",
    description: "Type into a running command, or wait until it ends or has new output and rests.",
    input: StdinInput,
    valueType: COLLECTED_TYPE,
    readOnly: false,
    prepare(input, context) {
      const { session_id, chars = "", yield_time_ms, max_output_tokens } = input;
      const { report, signal } = context;
      const session = sessions.get(session_id);
      const run = async (): Promise<ToolResult> => {
        if (chars) session.type(chars);
        if (session.running) report.terminalInput(session.itemId, String(session.id), chars);
        const wait = waitFor(chars ? "input" : "news", yield_time_ms, sessions.limits);
        const collector = collectors.get(session) ?? new Collector(sessions, "", null);
        const result = await collector.collect(session, wait, resultSize(max_output_tokens, sessions.limits), signal);
        sessions.reported(session);
        return result;
      };
      if (!session.typingEscapes(chars, context.confinement)) return { access: { kind: "opaque" }, run };
      // Approving a shell or an interpreter does not approve all that might be typed into it.
      const subject = `Type ${JSON.stringify(chars)} into ${session.item.command}`;
      const grant = JSON.stringify(["typing", session.id, session.itemId]);
      const access = { kind: "external", subject, grant, onlyReads: false, needs: "fullAccess" } as const;
      return shownAction({ tool: "write_stdin", input, access }, context, run);
    },
  });
}

/** A script that called this tool expects a command's value, even though a patch was applied. */
function asCommand(action: Action): Action {
  return {
    ...action,
    async run(confinement) {
      const startedAt = clockMs();
      const result = await action.run(confinement);
      const seconds = (clockMs() - startedAt) / 1000;
      return { ...result, value: { wall_time_seconds: seconds, exit_code: 0, output: result.text } };
    },
  };
}

function commandAction(
  sessions: CommandSessions,
  input: Infer<typeof ExecInput>,
  cwd: string,
  context: CallContext,
): Action {
  const { cmd, login = true, tty = false } = input;
  // The sandbox's probe and the login profile can run while the call is judged.
  prepareForCommand(context.confinement, cwd);
  void sessions.variables(login);
  const installed = !input.shell || input.shell === sessions.shell ? sessions.shell : systemShell(input.shell);
  const shell = installed ?? input.shell ?? sessions.shell;
  // Only a POSIX script can be read well enough to be found harmless.
  const knownShell = installed !== undefined && shellSyntax(shell) === "posix";
  // No `-l`: the profile's variables are already in the environment.
  const argv = knownShell ? scriptArgv(shell, cmd) : shellArgv(shell, cmd);
  const timeoutMs = input.timeout_ms && input.timeout_ms > 0 ? Math.min(input.timeout_ms, MAX_TIMER_MS) : undefined;
  // With a timeout and no wait of its own, the call lasts until the command has ended one way or the other.
  const until = timeoutMs && input.yield_time_ms === undefined ? "exit" : "start";
  const wait = waitFor(until, input.yield_time_ms, sessions.limits);
  const id = sessions.newId();
  const paths = askedPaths(input, cwd);
  const shownShell = [shell, login ? "-lc" : "-c"];
  const shown = quoteCommand([...shownShell, cmd]);
  const item = {
    ...commandItem(
      context.callId,
      shown,
      cwd,
      knownShell ? commandActions(cmd, cwd) : [{ type: "unknown", command: cmd }],
    ),
    processId: String(id),
    source: "unifiedExecStartup",
  } satisfies ToolItem;
  const access: Action["access"] = {
    kind: "command",
    // Any program can be named as the shell, and then it is that program which has to be judged.
    script: knownShell ? cmd : quoteCommand(argv),
    shell: knownShell ? shownShell : undefined,
    cwd,
    escalate: input.sandbox_permissions === "require_escalated" || paths !== undefined,
    paths,
    justification: input.justification ?? null,
    prefixRule: input.prefix_rule,
  };
  return {
    access,
    item,
    async run(confinement) {
      const onOutput = (text: string): void => context.report.output(text);
      const escalated = confinement === context.confinement ? undefined : cmd;
      const options = { id, item, argv, cwd, confinement, tty, timeoutMs, onOutput, escalated };
      const collector = new Collector(sessions, cmd, confinement && { script: cmd, cwd, confinement });
      const reads = knownShell && onlyReads(access, confinement);
      const session = await sessions.start({ ...options, onlyReads: reads }, login, context.signal);
      collectors.set(session, collector);
      try {
        const result = await collector.collect(
          session,
          wait,
          resultSize(input.max_output_tokens, sessions.limits),
          context.signal,
        );
        if (session.running) return { ...result, item: session.finalItem };
        return { ...result, item: await session.finalItem };
      } finally {
        sessions.reported(session);
      }
    },
  };
}

function askedPaths({ additional_permissions: added }: Infer<typeof ExecInput>, cwd: string): PathGrant | undefined {
  const { read = [], write = [] } = added?.file_system ?? {};
  const absolute = (path: string): string => resolve(cwd, expandHome(path));
  return read.length + write.length > 0 ? { read: read.map(absolute), write: write.map(absolute) } : undefined;
}

function existingFolder(path: string): string {
  try {
    statSync(`${path}/.`);
  } catch (error) {
    throw new ToolError(`Cannot work in ${path}: ${fileErrorReason(error)}. Choose a folder that exists.`);
  }
  return realPath(path);
}

function waitFor(until: Wait["until"], wantedMs: number | undefined, { waitMs = WAIT_MS.most }: CallLimits): Wait {
  const maxMs = Math.max(Math.min(wantedMs ?? Infinity, waitMs, MAX_TIMER_MS), WAIT_MS.least);
  return { until, maxMs, isChosen: wantedMs !== undefined };
}

function resultSize(wanted: number | undefined, { outputTokens }: CallLimits): ResultSize {
  const tokens = Math.min(wanted ?? outputTokens ?? DEFAULT_OUTPUT_TOKENS, outputTokens ?? Infinity);
  const maxBytes = Math.min(Math.max(tokens * BYTES_PER_TOKEN, LEAST_RESULT_BYTES), MAX_RESULT_BYTES);
  return { maxBytes, isSizeChosen: wanted !== undefined };
}
