// What each action needs to be allowed, and what it then does.
import { launchEnvironment, trustedEnvironment } from "@codex/config";
import type { ThreadPort } from "@codex/extension";
import type { Confinement } from "@codex/protocol";
import { quoteCommand } from "@codex/host";
import {
  type Access,
  type CallContext,
  checkVisible,
  type Helper,
  resolveToolPath,
  statOrRefuse,
  statRegularFile,
  ToolError,
} from "@codex/tools";
import { debugAdapterCatalog } from "./catalog.ts";
import type { Debugger } from "./debugger.ts";
import { isGoPackage, type Launch, withGoBuild } from "./delve.ts";
import type { DebugInput } from "./input.ts";
import { dialAdapter, startAdapter } from "./links.ts";
import type { Breakpoint, Start } from "./session.ts";

export interface Call {
  input: DebugInput;
  context: CallContext;
  thread: ThreadPort;
  debug: Debugger;
}

export interface Plan {
  access: Access;
  run(granted: Confinement | null): Promise<string>;
}

/** debugpy would hold each child process until a second client attaches to it. */
const COMMON_ARGUMENTS = { console: "internalConsole", subProcess: false };

function breakpointsOf({ input, context }: Call): Breakpoint[] {
  return (input.breakpoints ?? []).map((breakpoint) => {
    const path = resolveToolPath(context.cwd, breakpoint.path);
    checkVisible(context, [path]);
    statRegularFile(path);
    return { ...breakpoint, path };
  });
}

/** Conditions are code, so whoever approves a call has to see them. */
function conditionsOf({ breakpoints = [] }: DebugInput): string[] {
  return breakpoints.flatMap(({ condition }) => (condition ? [`break if ${condition}`] : []));
}

async function chooseAdapter({ input, context, thread }: Call): Promise<{ helper: Helper; env: NodeJS.ProcessEnv }> {
  const { loaded, commands } = thread;
  const { program = "" } = input;
  const adapter = input.adapter ?? (program && isGoPackage(resolveToolPath(context.cwd, program)) ? "go" : undefined);
  const catalog = debugAdapterCatalog(loaded.config);
  const specs = adapter ? catalog.specs.filter(({ id }) => id === adapter) : catalog.handling(program);
  if (specs.length === 0) {
    const known = catalog.specs.map(({ id }) => id).join(", ");
    throw new ToolError(
      `No debug adapter fits ${adapter ?? program}. Give a built executable, or one of these as adapter: ${known}. The user can add more under [dap_servers.NAME].`,
    );
  }
  const variables = await commands.variables(true);
  const place = { env: variables, cwd: context.cwd, codexHome: commands.codexHome };
  // To attach, the adapter leaves the sandbox.
  const isOutside = input.action === "attach" && context.confinement !== null;
  const env = isOutside ? trustedEnvironment(place) : variables;
  const helper = catalog.choose(specs, program, { loaded, cwd: context.cwd, env });
  return { helper, env: isOutside ? launchEnvironment([helper.program, ...(helper.args ?? [])], place) : env };
}

async function planLaunch(call: Call): Promise<Plan> {
  const { input, context, debug } = call;
  const { cwd, confinement } = context;
  if (!input.program) throw new ToolError("launch needs program.");
  const program = resolveToolPath(cwd, input.program);
  checkVisible(context, [program]);
  statOrRefuse(program);
  const { helper, env } = await chooseAdapter(call);
  const args = input.args ?? [];
  const breakpoints = breakpointsOf(call);
  const comments = conditionsOf(input).map((condition) => `# ${JSON.stringify(condition)}`);
  const commands = [quoteCommand([helper.program, ...(helper.args ?? [])]), quoteCommand([program, ...args])];
  const script = [...commands, ...comments].join("\n");
  return {
    access: { kind: "command", script, cwd, escalate: false, justification: null },
    // A rule may let a program out of the sandbox, but a debugger can make it run any code. So it stays inside.
    async run() {
      await debug.close();
      const plain: Launch = { env, target: { cwd, program } };
      const launch = helper.id === "go" ? withGoBuild(plain, debug.builds.path(), confinement) : plain;
      const { target } = launch;
      const start: Start = {
        request: "launch",
        adapterId: helper.id,
        arguments: { ...COMMON_ARGUMENTS, ...target, ...helper.initialization_options, program: target.program, args },
        breakpoints,
      };
      // The program has a sandbox of its own, in which undo has to see its writes too.
      const beforeWrite = call.thread.commands.sandbox.beforeWrite ?? undefined;
      const onNotice = (text: string): void => call.thread.warn(text);
      const link = await startAdapter(helper, { cwd, env: launch.env, confinement, beforeWrite, onNotice });
      return debug.begin(link, helper, start, input, context);
    },
  };
}

/** The process is outside the sandbox, and a debugger can make it do anything. */
async function planAttach(call: Call): Promise<Plan> {
  const { input, context, debug } = call;
  const { cwd } = context;
  const { port, pid } = input;
  if ((port === undefined) === (pid === undefined)) throw new ToolError("attach needs either port or pid.");
  const adapter = port === undefined ? await chooseAdapter(call) : null;
  const helper = adapter?.helper ?? null;
  const program = input.program && resolveToolPath(cwd, input.program);
  const target = helper
    ? { pid, processId: pid, program, mode: "local" }
    : { connect: { host: "127.0.0.1", port }, mode: "remote" };
  const start: Start = {
    request: "attach",
    adapterId: helper?.id ?? input.adapter ?? "remote",
    arguments: { subProcess: false, ...helper?.initialization_options, ...target },
    breakpoints: breakpointsOf(call),
  };
  const title = `debug attach to ${helper ? `process ${pid}` : `port ${port}`}`;
  const subject = [title, ...conditionsOf(input)].join("\n");
  return {
    access: { kind: "external", subject, grant: subject, onlyReads: false, needs: "fullAccess" },
    async run(confinement) {
      await debug.close();
      const link = adapter
        ? await startAdapter(adapter.helper, { cwd, env: adapter.env, confinement })
        : await dialAdapter(port ?? 0, context.signal);
      return debug.begin(link, helper, start, input, context);
    },
  };
}

function accessInSession(input: DebugInput): Access {
  const code = input.action === "evaluate" ? [`evaluate ${input.expression}`] : conditionsOf(input);
  const subject = `debug ${code.join("\n")}`;
  if (code.length > 0) return { kind: "external", subject, grant: subject, onlyReads: false, needs: "policy" };
  return { kind: ["stack", "variables", "set_breakpoints"].includes(input.action) ? "none" : "opaque" };
}

export async function planCall(call: Call): Promise<Plan> {
  const { input, context, debug } = call;
  const { action } = input;
  if (action === "launch") return planLaunch(call);
  if (action === "attach") return planAttach(call);
  if (action === "evaluate" && !input.expression) throw new ToolError("evaluate needs expression.");
  const given = input.breakpoints;
  const areMisplaced = action === "set_breakpoints" ? given === undefined : Boolean(given?.length);
  if (areMisplaced)
    throw new ToolError("Give breakpoints with launch, attach or set_breakpoints. An empty list removes them all.");
  const breakpoints = breakpointsOf(call);
  return { access: accessInSession(input), run: () => debug.act(input, breakpoints, context) };
}
