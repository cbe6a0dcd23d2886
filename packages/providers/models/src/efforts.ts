import type { ModelRequest } from "./model.ts";
import type { Quirks } from "./quirks.ts";

const SCALE = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];
export const PLAIN_EFFORTS = ["low", "medium", "high"];

/**
 * The effort nearest to `asked` among those `taken`, or none if the model takes none. Null stands for a model whose
 * efforts are unknown. A name that is not on the scale is passed on, since providers add new ones.
 */
export function fittedEffort(asked: string | undefined, taken: readonly string[] | null): string | undefined {
  // `ultra` is a setting of Codex CLI's own, which no provider knows.
  const effort = asked === "ultra" ? "xhigh" : asked;
  if (effort === undefined || taken?.length === 0) return undefined;
  if (taken === null || !SCALE.includes(effort)) return effort;
  const gap = (from: string, to: string): number => Math.abs(SCALE.indexOf(from) - SCALE.indexOf(to));
  // Only `none` itself may turn the thinking off.
  const candidates = taken.filter((each) => each !== "none" || effort === "none" || taken.length === 1);
  return candidates.toSorted((a, b) => gap(a, effort) - gap(b, effort) || gap(a, "high") - gap(b, "high"))[0];
}

/** The request's effort, less what the server has refused. */
export function effortToSend({ reasoning }: ModelRequest, quirks: Quirks): string | undefined {
  if (quirks.has("noEffort")) return undefined;
  return quirks.has("plainEfforts") ? fittedEffort(reasoning?.effort, PLAIN_EFFORTS) : reasoning?.effort;
}
