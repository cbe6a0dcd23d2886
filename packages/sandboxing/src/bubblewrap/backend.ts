import { execFile, spawnSync } from "node:child_process";
import { openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Confinement, lazy, UserError } from "@codex/protocol";
import type { Backend } from "../backend.ts";
import { isWithin, realPath } from "../paths.ts";
import { findPrograms, SYSTEM_PATH } from "../programs.ts";
import { pathOfDescriptor, withScratchFolder } from "../scratch.ts";
import { MountPlan } from "./mounts.ts";
import { offlineFilter } from "./seccomp.ts";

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
const PROBE_TIMEOUT_MS = 10_000;
const WAY_OUT = "To run commands with no sandbox, choose --sandbox danger-full-access.";
/** Variables that make a program load other code, which bubblewrap itself would do before the sandbox exists. */
const LOADER_VARIABLE = /^(LD_|GCONV_PATH$)/;

const probes = new Map<string, Promise<UserError | null>>();

const filterFile = lazy(() =>
  withScratchFolder((folder) => {
    const path = join(folder, "filter");
    writeFileSync(path, offlineFilter(process.arch));
    return openSync(path, "r");
  }),
);

const envCanResetSignals = lazy(() => spawnSync("/usr/bin/env", ["--default-signal=INT"], { env: {} }).status === 0);

export const bubblewrap: Backend = (command, confinement, { terminal }) => {
  const bwrap = locate(confinement, command.cwd);
  const files = confinement.network ? [] : [openSync(pathOfDescriptor(filterFile()), "r")];
  const mounts = new MountPlan(confinement);
  const variables = Object.entries(command.env);
  const loaderVariables = variables.filter(([name]) => LOADER_VARIABLE.test(name));
  const sandbox = [
    bwrap,
    ...ISOLATION,
    ...(confinement.network ? [] : ["--unshare-net", "--seccomp", "3"]),
    ...mounts.arguments,
    ...loaderVariables.flatMap(([name, value]) => (value === undefined ? [] : ["--setenv", name, value])),
    "--chdir",
    command.cwd,
    "--",
  ];
  return {
    argv: terminal ? sparedFromKeys(sandbox, command.argv) : [...sandbox, ...command.argv],
    cwd: "/",
    env: Object.fromEntries(variables.filter(([name]) => !LOADER_VARIABLE.test(name))),
    files,
    supervised: true,
    diagnose: async (exitCode, firstOutput) =>
      exitCode === 1 && firstOutput.startsWith("bwrap: ") ? probe(bwrap) : null,
    release: () => mounts.release(),
  };
};

/**
 * The system's `bwrap` comes first: AppArmor grants go by path, and PATH can lead into a project. One that a confined
 * command could have replaced, or that came with the project, does not count.
 */
function locate({ writable }: Confinement, cwd: string): string {
  const program =
    findOutside(SYSTEM_PATH, writable) ?? findOutside(process.env.PATH ?? "", [...writable, realPath(cwd)]);
  if (program) return program;
  throw new UserError(
    `The sandbox needs bubblewrap, and there is no bwrap outside the project and the writable folders. Install it, for example with "sudo apt install bubblewrap". ${WAY_OUT}`,
  );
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

/** Tells a sandbox that cannot work here from a command that merely failed. It runs once, and only after a failure. */
function probe(bwrap: string): Promise<UserError | null> {
  const result =
    probes.get(bwrap) ??
    new Promise<UserError | null>((settle) => {
      execFile(bwrap, PROBE, { cwd: "/", env: {}, timeout: PROBE_TIMEOUT_MS }, (error, _stdout, stderr) => {
        settle(error ? unusable(stderr.trim() || error.message) : null);
      });
    });
  probes.set(bwrap, result);
  return result;
}

function unusable(cause: string): UserError {
  return new UserError(
    [
      `The sandbox cannot start, so the command did not run (${cause}).`,
      "Bubblewrap needs unprivileged user namespaces.",
      "On Ubuntu, install an AppArmor profile that grants them to bwrap (bwrap-userns-restrict in apparmor-profiles);",
      "in Docker, add --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined;",
      "elsewhere, check the sysctl user.max_user_namespaces.",
      WAY_OUT,
    ].join(" "),
  );
}
