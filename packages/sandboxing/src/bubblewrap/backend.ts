import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { type Confinement, lazy } from "@codex/protocol";
import type { Backend, Command, Launch, TerminalUse, Unavailable } from "../backend.ts";
import { isWithin, realPath } from "../paths.ts";
import { runProbe } from "../probe.ts";
import { findPrograms, SYSTEM_PATH } from "../programs.ts";
import { openFilter } from "./filter-file.ts";
import { Gateway } from "./gateway.ts";
import { MountPlan } from "./mounts.ts";

const ISOLATION = ["--unshare-user", "--unshare-pid", "--unshare-ipc", "--cap-drop", "ALL", "--die-with-parent"];
const PROBE = [
  ...ISOLATION,
  "--unshare-net",
  "--ro-bind",
  "/",
  "/",
  "--dev",
  "/dev",
  "--proc",
  "/proc",
  "/bin/sh",
  "-c",
  ":",
];
/** Variables that make a program load other code, which bubblewrap itself would do before the sandbox exists. */
const LOADER_VARIABLE = /^(LD_|GCONV_PATH$)/;

const probed = new Map<string, Promise<Backend | Unavailable>>();

const envCanResetSignals = lazy(() => spawnSync("/usr/bin/env", ["--default-signal=INT"], { env: {} }).status === 0);

export async function findBubblewrap(confinement: Confinement, cwd: string): Promise<Backend | Unavailable> {
  const bwrap = locate(confinement, cwd);
  if (!bwrap) {
    return {
      problem:
        'The full sandbox needs bubblewrap, and there is no bwrap outside the project and the writable folders. Install it, for example with "sudo apt install bubblewrap".',
    };
  }
  const result = probed.get(bwrap) ?? probe(bwrap);
  probed.set(bwrap, result);
  return result;
}

function launch(bwrap: string, command: Command, confinement: Confinement, terminal: TerminalUse): Launch {
  const { network, allowedDomains } = confinement;
  const gateway = allowedDomains && !network ? new Gateway(allowedDomains) : null;
  const isFiltered = !network || terminal === "inherited";
  const files = isFiltered ? [openFilter(network ? "all" : "ip")] : [];
  const argv = gateway?.wrap(command.argv) ?? command.argv;
  const mounts = new MountPlan(confinement);
  const variables = Object.entries({ ...command.env, ...gateway?.variables });
  const loaderVariables = variables.filter(([name]) => LOADER_VARIABLE.test(name));
  const sandbox = [
    bwrap,
    ...ISOLATION,
    ...(network ? [] : ["--unshare-net"]),
    ...(isFiltered ? ["--seccomp", "3"] : []),
    ...mounts.arguments,
    ...loaderVariables.flatMap(([name, value]) => (value === undefined ? [] : ["--setenv", name, value])),
    "--chdir",
    command.cwd,
    "--",
  ];
  return {
    argv: terminal === "none" ? [...sandbox, ...argv] : sparedFromKeys(sandbox, argv),
    cwd: "/",
    env: Object.fromEntries(variables.filter(([name]) => !LOADER_VARIABLE.test(name))),
    files: gateway ? [...files, "ipc"] : files,
    supervised: true,
    hasInit: true,
    attach: (child) => gateway?.attach(child),
    release() {
      gateway?.close();
      mounts.release();
    },
  };
}

/**
 * The system's `bwrap` comes first: AppArmor grants go by path, and PATH can lead into a project. One that a confined
 * command could have replaced, or that came with the project, does not count.
 */
function locate({ writable }: Confinement, cwd: string): string | null {
  return findOutside(SYSTEM_PATH, writable) ?? findOutside(process.env.PATH ?? "", [...writable, realPath(cwd)]);
}

function findOutside(searchPath: string, folders: string[]): string | null {
  const isSuspect = (path: string): boolean =>
    path.includes("/node_modules/") || folders.some((folder) => isWithin(folder, path));
  for (const candidate of findPrograms("bwrap", searchPath)) {
    const program = realPath(candidate);
    if (!isSuspect(program) && !isSuspect(realPath(dirname(candidate)))) return program;
  }
  return null;
}

/** Ctrl-C in a terminal also reaches bubblewrap, whose death would end a REPL that meant to go on. */
function sparedFromKeys(sandbox: string[], argv: string[]): string[] {
  // `env` would take a program with `=` in its name for a variable.
  if (!envCanResetSignals() || argv[0]?.includes("=")) return [...sandbox, ...argv];
  return [
    "/usr/bin/env",
    "--ignore-signal=INT,QUIT",
    ...sandbox,
    "/usr/bin/env",
    "--default-signal=INT,QUIT",
    "--",
    ...argv,
  ];
}

async function probe(bwrap: string): Promise<Backend | Unavailable> {
  const { failure } = await runProbe(bwrap, PROBE);
  if (failure === null) return { name: "bubblewrap", caveats: () => [], launch: (...args) => launch(bwrap, ...args) };
  return {
    problem: [
      `Bubblewrap does not work here (${failure}).`,
      "It needs unprivileged user namespaces.",
      "On Ubuntu, install an AppArmor profile that grants them to bwrap (bwrap-userns-restrict in apparmor-profiles);",
      "in Docker, add --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined;",
      "elsewhere, check the sysctl user.max_user_namespaces.",
    ].join(" "),
  };
}
