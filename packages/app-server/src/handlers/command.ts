import { resolve } from "node:path";
import { choosePermissions, resolveGuard, type Services, variableRules } from "@codex/core";
import { type CommandOptions, errorMessage, type ParsedParams, RPC_ERROR, RpcError, UserError } from "@codex/protocol";
import { commandVariables } from "@codex/tools";
import type { Connection } from "../connection.ts";
import type { Handlers } from "../handler.ts";
import type { CommandPlan, OutputDelta } from "../workspace/client-command.ts";
import { ClientCommands } from "../workspace/client-commands.ts";
import { checkAbsolute } from "../workspace/files.ts";
import { stateOf } from "../state-of.ts";
import { configAt } from "./config.ts";

const DEFAULT_OUTPUT_BYTES = 1024 * 1024;
const DEFAULT_TIMEOUT_MS = 10_000;

type ExecParams = ParsedParams<"command/exec">;
type Input = Omit<ParsedParams<"command/exec/write">, "processId">;

const commandsOf = stateOf((connection: Connection) => new ClientCommands(connection.closed));
const processesOf = stateOf((connection: Connection) => new ClientCommands(connection.closed));

function invalid(message: string): never {
  throw new RpcError(RPC_ERROR.invalidParams, message);
}

function checkSize({ size, tty }: CommandOptions): void {
  if (size && !tty) invalid("size is for a terminal. Set tty too.");
}

function checkExec(params: ExecParams): void {
  checkSize(params);
  if (params.disableTimeout && params.timeoutMs != null) invalid("Set timeoutMs or disableTimeout, not both.");
  if (params.disableOutputCap && params.outputBytesCap != null) {
    invalid("Set outputBytesCap or disableOutputCap, not both.");
  }
  if (params.sandboxPolicy && params.permissionProfile != null) {
    throw new UserError("Set sandboxPolicy or permissionProfile, not both.");
  }
  if ((params.tty || params.streamStdin || params.streamStdoutStderr) && params.processId == null) {
    throw new UserError("A terminal or a stream needs a processId.");
  }
}

function checkInput(input: Input): Input {
  return input.deltaBase64 != null || input.closeStdin ? input : invalid("Give deltaBase64, closeStdin or both.");
}

async function plan(
  params: ExecParams,
  services: Services,
  onOutput: CommandPlan["onOutput"],
  isUsersOwn = false,
): Promise<CommandPlan> {
  const cwd = resolve(params.cwd ?? "");
  const { sandboxPolicy, permissionProfile: permissions } = params;
  // Running in a folder does not make it writable.
  const workspace = permissions == null ? process.cwd() : cwd;
  const loaded = await configAt(workspace, services);
  const place = { ...services, loaded, cwd: workspace, ignoreRules: services.flags.ignoreRules };
  const chosen = isUsersOwn ? null : choosePermissions({ sandboxPolicy, permissions }, loaded);
  return {
    cwd,
    env: commandVariables(services.env, { ...variableRules(services, loaded.config, {}), isAttended: true }),
    confinement: chosen && resolveGuard({ ...place, ...chosen }).confinement,
    outputBytesCap: params.disableOutputCap ? Infinity : (params.outputBytesCap ?? DEFAULT_OUTPUT_BYTES),
    timeoutMs: params.disableTimeout ? Infinity : (params.timeoutMs ?? DEFAULT_TIMEOUT_MS),
    onOutput,
  };
}

export const commandHandlers = {
  async "command/exec"(params, { services, connection }) {
    checkExec(params);
    const { processId = null } = params;
    const onOutput = (delta: OutputDelta): void =>
      connection.notify({ method: "command/exec/outputDelta", params: { processId: processId ?? "", ...delta } });
    const command = commandsOf(connection).start(processId, params, () => plan(params, services, onOutput));
    const { exitCode, stdout, stderr } = await command.ended;
    return { exitCode, stdout, stderr };
  },

  async "command/exec/write"({ processId, ...input }, { connection }) {
    await commandsOf(connection).get(processId).write(checkInput(input));
  },

  async "command/exec/resize"({ processId, size }, { connection }) {
    await commandsOf(connection).get(processId).resize(size);
  },

  async "command/exec/terminate"({ processId }, { connection }) {
    await commandsOf(connection).get(processId).kill();
  },

  async "process/spawn"({ processHandle, ...params }, { services, connection, afterResponse }) {
    checkSize(params);
    checkAbsolute(params.cwd);
    const asExec: ExecParams = {
      ...params,
      disableOutputCap: params.outputBytesCap === null,
      disableTimeout: params.timeoutMs === null,
    };
    const onOutput = (delta: OutputDelta): void =>
      connection.notify({ method: "process/outputDelta", params: { processHandle, ...delta } });
    const command = processesOf(connection).start(processHandle, params, () => plan(asExec, services, onOutput, true));
    await command.started;
    const outcome = command.ended.catch((error: unknown) => {
      return {
        exitCode: -1,
        stdout: "",
        stderr: errorMessage(error),
        stdoutCapReached: false,
        stderrCapReached: false,
      };
    });
    afterResponse(() => {
      void outcome.then((end) => connection.notify({ method: "process/exited", params: { processHandle, ...end } }));
    });
  },

  async "process/writeStdin"({ processHandle, ...input }, { connection }) {
    await processesOf(connection).get(processHandle).write(checkInput(input));
  },

  async "process/resizePty"({ processHandle, size }, { connection }) {
    await processesOf(connection).get(processHandle).resize(size);
  },

  async "process/kill"({ processHandle }, { connection }) {
    await processesOf(connection).get(processHandle).kill();
  },
} satisfies Partial<Handlers>;
