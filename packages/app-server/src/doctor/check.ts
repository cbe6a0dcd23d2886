import type { DoctorCheck } from "@codex/protocol";

export function ok(id: string, detail: string): DoctorCheck {
  return { id, status: "ok", detail, fix: null };
}

export function skipped(id: string, detail: string): DoctorCheck {
  return { id, status: "skipped", detail, fix: null };
}

export function warning(id: string, detail: string, fix: string): DoctorCheck {
  return { id, status: "warning", detail, fix };
}

export function fault(id: string, detail: string, fix: string): DoctorCheck {
  return { id, status: "fault", detail, fix };
}
