import { adviceOn, type Confinement, lazy, UserError } from "@codex/protocol";
import type { Backend, Unavailable } from "./backend.ts";
import { findBubblewrap } from "./bubblewrap/backend.ts";
import { findLandlock } from "./landlock/backend.ts";

type BackendProbe = (confinement: Confinement, cwd: string) => Promise<Backend | Unavailable>;

const findSeatbelt = lazy(async () => (await import("./seatbelt/backend.ts")).findSeatbelt());
/** It works only if the stricter one does, so it is used only when it is named. */
const findSharedSeatbelt = lazy(async () => {
  const strict = await findSeatbelt();
  return "problem" in strict ? strict : (await import("./seatbelt/backend.ts")).seatbelt({ isShared: true });
});
const findRuntime: BackendProbe = async (confinement) =>
  (await import("./runtime/backend.ts")).findRuntime(confinement);

/** The best comes first. Each runs its probe once. */
const BACKEND_PROBES: Partial<Record<NodeJS.Platform, Record<string, BackendProbe>>> = {
  linux: { bubblewrap: findBubblewrap, landlock: findLandlock, runtime: findRuntime },
  darwin: { seatbelt: findSeatbelt, "seatbelt-shared": findSharedSeatbelt },
  win32: { runtime: findRuntime },
};
const WAY_OUT = adviceOn("noSandbox");

export interface SandboxReport {
  backend: Backend["name"];
  /** What the back end fails to enforce, and how to get a better back end. Empty if it enforces the whole confinement. */
  caveats: string[];
}

/** Under that back end, nothing that a command starts outlives it. Linux has it only where it is named. */
export function usesRuntime(): boolean {
  return process.platform === "win32" || process.env.CODEX_SANDBOX_BACKEND === "runtime";
}

function candidates(): BackendProbe[] {
  const finders = BACKEND_PROBES[process.platform];
  if (!finders)
    throw new UserError(`There is no sandbox for ${process.platform}, so the command did not run. ${WAY_OUT}`);
  const wanted = process.env.CODEX_SANDBOX_BACKEND;
  const chosen = Object.entries(finders).filter(([name]) =>
    wanted ? name === wanted : name !== "runtime" || usesRuntime(),
  );
  if (chosen.length > 0) return chosen.map(([, find]) => find);
  throw new UserError(`CODEX_SANDBOX_BACKEND is "${wanted}". Unset it, or use ${Object.keys(finders).join(" or ")}.`);
}

/** The first back end that works, and what is wrong with the better ones. */
async function choose(confinement: Confinement, cwd: string): Promise<{ backend: Backend; problems: string[] }> {
  const problems: string[] = [];
  for (const find of candidates()) {
    const found = await find(confinement, cwd);
    if (!("problem" in found)) return { backend: found, problems };
    problems.push(found.problem);
  }
  throw new UserError(
    ["The sandbox cannot start, so the command did not run.", ...new Set(problems), WAY_OUT].join(" "),
  );
}

/** Starts the probes, if they have not run. What they find is reported when a command needs a back end. */
export function probeEarly(confinement: Confinement, cwd: string): void {
  choose(confinement, cwd).catch(() => {});
}

/** Null if no back end works, in which case starting a command fails with the reason. */
export async function describeSandbox(confinement: Confinement, cwd: string): Promise<SandboxReport | null> {
  try {
    const { backend, problems } = await choose(confinement, cwd);
    const caveats = backend.caveats(confinement);
    return { backend: backend.name, caveats: caveats.length > 0 ? [...caveats, ...problems] : [] };
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}

/** What the user must be told before a command runs under `confinement`, if anything. */
export async function sandboxWarning(confinement: Confinement | null, cwd: string): Promise<string | null> {
  const report = confinement && (await describeSandbox(confinement, cwd));
  if (!report || report.caveats.length === 0) return null;
  return [`The sandbox here is ${report.backend}, which has limits.`, ...report.caveats].join(" ");
}

/** Whether a `Sandbox` here heeds its `beforeWrite`. */
export async function canPauseWrites(confinement: Confinement | null, cwd: string): Promise<boolean> {
  if (!confinement) return false;
  return choose(confinement, cwd)
    .then(({ backend }) => backend.canPauseWrites?.() ?? false)
    .catch(() => false);
}

/** Rejects with a `UserError` if none works. */
export async function chooseBackend(confinement: Confinement, cwd: string): Promise<Backend> {
  return (await choose(confinement, cwd)).backend;
}
