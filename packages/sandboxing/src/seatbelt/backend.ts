import { type Confinement, lazy } from "@codex/protocol";
import type { Backend, Unavailable, WrappingBackend } from "../backend.ts";
import { runProbe } from "./probe.ts";
import { seatbeltProfile } from "./profile.ts";

const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

function sandboxArguments(confinement: Confinement, argv: string[]): string[] {
  const { text, parameters } = seatbeltProfile(confinement);
  const definitions = Object.entries(parameters).flatMap(([name, path]) => ["-D", `${name}=${path}`]);
  return ["-p", text, ...definitions, "--", ...argv];
}

export const seatbelt: WrappingBackend = {
  name: "seatbelt",
  caveats: ({ allowedDomains }) => [
    "Its profiles have never been run on macOS, so do not rely on them alone.",
    ...(allowedDomains ? ["allowed_domains needs Linux, so the network stays off."] : []),
  ],
  wrap: ({ argv, cwd, env }, confinement) => ({
    argv: [SANDBOX_EXEC, ...sandboxArguments(confinement, argv)],
    cwd,
    // The loader would act on these before the sandbox exists.
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith("DYLD_"))),
  }),
};

export const findSeatbelt = lazy(async (): Promise<Backend | Unavailable> => {
  const args = sandboxArguments({ writable: [], protected: [], hidden: [], network: false }, ["/usr/bin/true"]);
  const { failure } = await runProbe(SANDBOX_EXEC, args);
  if (failure === null) return seatbelt;
  return { problem: `Seatbelt does not work here (${failure}). It cannot start inside another sandbox.` };
});
