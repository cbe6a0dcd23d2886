import type { Handlers } from "../handler.ts";

export const doctorHandlers = {
  async "doctor/run"(params, call) {
    const { runChecks } = await import("../doctor/run.ts");
    const checks = await runChecks(params, call);
    return { ok: checks.every(({ status }) => status !== "fault"), checks };
  },
} satisfies Partial<Handlers>;
